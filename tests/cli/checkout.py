"""A git checkout, a cache and a temporary folder of a test's own, and the mock compiler."""
import json
import os
import subprocess

from reports import ROOT, InFolder, install_program, install_script, report, run


class InCheckout(InFolder):
    has_mock_compiler = True

    def setUp(self):
        super().setUp()
        self.outside = self.folder.resolve()
        self.folder = self.outside / "a project"
        self.log, self.bin = self.outside / "log", self.outside / "bin"
        for folder in (self.folder, self.bin, self.outside / "tmp"):
            folder.mkdir()
        for name in ("nvcc", "clang++") if self.has_mock_compiler else ():
            install_script(ROOT / "tests/cli/mock_compiler.py", self.bin / name)
        if self.has_mock_compiler:
            install_script(ROOT / "tests/fixtures/assembler/mock_ptxas.py", self.bin / "ptxas")
        self.environment = {
            **{key: value for key, value in os.environ.items()
               if not key.startswith(("GIT", "CUDACXX", "PTXDIFF_", "NVCC_"))},
            "PATH": f"{self.bin}{os.pathsep}{os.environ['PATH']}", "MOCK_LOG": str(self.log),
            "XDG_CACHE_HOME": str(self.outside / "cache"), "TMPDIR": str(self.outside / "tmp"),
            "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_CEILING_DIRECTORIES": str(self.outside)}
        self.git("init", "-q", "-b", "main")

    def tearDown(self):
        self.assertEqual(list((self.outside / "tmp").iterdir()), [])

    def install(self, name, script):
        install_program(self.bin / name, script)

    def git(self, *arguments, cwd="."):
        settings = ("user.name=test", "user.email=", "protocol.file.allow=always")
        return subprocess.run(["git", *(word for each in settings for word in ("-c", each)),
                               *arguments], cwd=self.folder / cwd, env=self.environment, check=True,
                              capture_output=True, text=True).stdout.strip()

    def edit(self, files):
        for name, text in files.items():
            self.write(name, text + "\n")

    def commit(self, files, cwd="."):
        self.edit(files)
        self.git("add", "-A", cwd=cwd)
        self.git("commit", "-qm", "A change", cwd=cwd)
        return self.git("rev-parse", "HEAD", cwd=cwd)

    def database(self, commands, folder="build"):
        """`commands` has a string or a list for each file, in which ROOT is the checkout."""
        entries = [{"directory": f"ROOT/{folder}", "file": f"ROOT/{file}",
                    "command" if isinstance(command, str) else "arguments": command}
                   for file, command in commands]
        self.write(f"{folder}/compile_commands.json",
                   json.dumps(entries).replace("ROOT", str(self.folder)))

    def ptxdiff(self, *arguments, status=0, cwd=".", **options):
        done = run(*arguments, cwd=self.folder / cwd, env=self.environment, text=True, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def report(self, *arguments, cwd=".", **options):
        return report(*arguments, cwd=self.folder / cwd, env=self.environment, **options)

    def changed_files(self, *arguments, **options):
        return {row["path"]: row["status"]
                for row in self.report("review", *arguments, **options)["files"]
                if row["verdict"] == "different"}

    def refusal(self, *arguments, **options):
        done = self.ptxdiff(*arguments, status=2, **options)
        self.assertEqual(done.stdout, "")
        return done.stderr

    def compiler_runs(self):
        """The compiler's calls since this was last asked."""
        lines = self.log.read_text().splitlines() if self.log.exists() else []
        self.log.unlink(missing_ok=True)
        return list(map(json.loads, lines))

    def compiles(self):
        """Those that asked for PTX, without the files to write."""
        return [call[:call.index("-MD")] for call in self.compiler_runs() if "-MD" in call]

    def unreviewed(self, *arguments, **options):
        return {row["path"]: row["why"]
                for row in self.report("review", *arguments, **options)["review"]["unreviewed"]}

    def compiled_files(self):
        return sorted(call[-1] for call in self.compiles())
