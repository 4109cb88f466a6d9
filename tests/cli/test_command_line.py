"""Formats, gates, folders, forms of input, and what happens when things go wrong."""
import os
import resource
import shutil
import subprocess

import yaml
from reports import (
    CUSTOM,
    HEAD,
    PTXDIFF,
    ROOT,
    SDK,
    STAND_IN,
    InFolder,
    causes,
    function,
    install_program,
    not_on_windows,
    pair,
    report,
    run,
    sites,
)

INPUTS = ROOT / "tests/fixtures/input"


class Formats(InFolder):
    def test_json_holds_the_data_of_the_yaml(self):
        for arguments in [SDK, CUSTOM, "--patch"], ["profile", CUSTOM], ["check", SDK]:
            self.assertEqual(yaml.safe_load(run(*arguments).stdout), report(*arguments))

    def test_the_schema_covers_every_command(self):
        for key, arguments in {
            "listing": ["show", SDK],
            "topic": ["explain", "sinf"],
            "topics": ["explain"],
        }.items():
            self.assertIn(key, report(*arguments))

    def test_strings_stay_strings(self):
        names = ["10.1", "no", "null", "~", "1e3", "0x1F", "2001-01-01", "_1", "é"]
        for name in names + ([] if STAND_IN else ["a: b #c", "<<"]):
            self.write(name, HEAD + function("Off", ""))
            data = yaml.safe_load(run("profile", name, cwd=self.folder).stdout)
            self.assertEqual((data["path"], data["functions"][0]["name"]), (name, "Off"))

    @not_on_windows("it allows no such name")
    def test_a_hostile_name_stays_text(self):
        name = b"\x1b[2J\xff<img src=x>|@all`.ptx"
        shutil.copy(CUSTOM, os.path.join(os.fsencode(self.folder), name))
        for format in "yaml", "json", "text", "markdown", "html":
            text = run("--format", format, SDK, name, cwd=self.folder).stdout.decode()
            self.assertIn("x1B", text)
            self.assertNotIn("\x1b", text)
            if format in ("markdown", "html"):
                self.assertNotRegex(text, r"(?<!\\)<img")

    def test_markdown_fits_a_comment(self):
        many = "".join(function(f"k{i}{'x' * 60}", "exit;\n" * (i % 50)) for i in range(3000))
        text = run(
            "--format",
            "markdown",
            "--top",
            "all",
            "--patch",
            self.write("a.ptx", HEAD),
            self.write("b.ptx", HEAD + many),
        ).stdout.decode()
        self.assertLess(len(text), 65000)
        self.assertRegex(
            text, r"(?s)different.*A new kernel.*more functions.*Fix.*<details>"
        )

    def test_text_fits_a_screen(self):
        self.assertLessEqual(run("--format", "text", SDK, CUSTOM).stdout.count(b"\n"), 40)


class Gates(InFolder):
    def test_statuses(self):
        growth = CUSTOM.stat().st_size - SDK.stat().st_size
        line_info, division = pair("causes/line-info"), pair("hazards/integer-division")
        for status, arguments in [
            (0, ["--max-growth", str(growth), SDK, CUSTOM]),
            (1, ["--max-growth", str(growth - 1), SDK, CUSTOM]),
            (0, ["--max-growth", "200%", SDK, CUSTOM]),
            (0, ["--max-growth", "0%", CUSTOM, SDK]),
            (1, ["--deny", "printf,precise-math", SDK, CUSTOM]),
            (0, ["--deny", "precise-math", CUSTOM, SDK]),
            (1, ["--deny", "integer-division", *division]),
            (0, ["--deny", "integer-division", *division[::-1]]),
            (1, ["--exit-code", SDK, CUSTOM]),
            (0, ["--exit-code", *line_info]),
        ]:
            self.assertEqual(run(*arguments).returncode, status, arguments)

    def test_one_file_cannot_make_up_for_another(self):
        without, with_it = (path.read_bytes() for path in pair("hazards/integer-division"))
        for name, text in {
            "old/x.ptx": with_it,
            "new/x.ptx": without,
            "old/y.ptx": without,
            "new/y.ptx": with_it,
        }.items():
            self.write(name, text)
        self.assertEqual(
            run("--deny", "integer-division", "old", "new", cwd=self.folder).returncode, 1
        )

    def test_the_reason_is_in_the_report_and_on_standard_error(self):
        (failure,) = report("--max-growth", "10%", SDK, CUSTOM, status=1)["failed_gates"]
        self.assertIn("the limit is 10%", failure["reason"])
        self.assertIn(failure["reason"].encode(), run("--max-growth", "10%", SDK, CUSTOM).stderr)


class Inputs(InFolder):
    def test_folders_are_paired_by_relative_path(self):
        for name, path in {
            "old/x/k.ptx": SDK,
            "new/x/k.ptx": CUSTOM,
            "old/same.ptx": SDK,
            "new/same.ptx": SDK,
            "old/gone.ptx": pair("causes/printf")[0],
            "new/fresh.ptx": pair("causes/printf")[1],
        }.items():
            self.write(name, path.read_bytes())
        data = report(self.folder / "old", self.folder / "new")
        self.assertEqual(
            {row["path"]: row["status"] for row in data["files"]},
            {
                "x/k.ptx": "changed",
                "same.ptx": "unchanged",
                "gone.ptx": "removed",
                "fresh.ptx": "added",
            },
        )
        self.assertEqual(sum(row["bytes"] for row in data["files"]), data["delta"]["bytes"])
        self.assertEqual(data["causes"][0]["id"], "precise-math")
        outputs = {
            run("-j", jobs, "--patch", self.folder / "old", self.folder / "new").stdout
            for jobs in "127"
        }
        self.assertEqual(len(outputs), 1)

    def test_each_form_of_text_gives_the_same_answer(self):
        text, plain = CUSTOM.read_text(), report("profile", CUSTOM)
        for form in (
            text.replace("\n", "\r\n").encode(),
            text.encode("utf-8-sig"),
            text.encode("utf-16"),
            text.encode() + b"\0\0",
            text.rstrip().encode(),
            ("// é\n" + text).encode(),
        ):
            data = report(SDK, "-", input=form)
            self.assertEqual(
                (data["b"]["instructions"], sites(data["b"])), (plain["instructions"], sites(plain))
            )
            self.assertEqual(data["causes"][0]["id"], "precise-math")
            self.assertLessEqual(set(causes(report(CUSTOM, "-", input=form))), {"formatting"})

    def test_embedded_ptx_differs_only_in_formatting(self):
        target = report("profile", INPUTS / "scale.ptx")["build"]["target"]
        data = report("--arch", target, INPUTS / "scale.ptx", INPUTS / "zstd.fatbin")
        self.assertEqual((data["verdict"], list(causes(data))), ("equivalent", ["formatting"]))
        self.assertIn("Sizes are those of the PTX text", data["notes"][0])

    def test_modules_are_paired_by_target_and_content(self):
        def module(name, target, body=""):
            return f".version 7.0\n.target {target}\n" + function(name, body)

        a = module("f", "sm_70") + module("f", "sm_80") + module("g", "sm_70", "exit;")
        b = module("g", "sm_70", "exit;") + module("f", "sm_80", "trap;") + module("f", "sm_70")
        data = self.compare_texts(a, b)
        self.assertEqual(
            (data["settings"], [row["name"] for row in data["functions"]]), ([], ["f"])
        )
        self.assertEqual(self.compare_texts(a, b, "--arch", "sm_70")["verdict"], "identical")

    def test_a_missing_assembler_still_gives_the_report(self):
        data = report("--ptxas=/nonexistent/ptxas", SDK, CUSTOM)
        self.assertIn("cannot run /nonexistent/ptxas", data["notes"][0])
        self.assertEqual(data["causes"][0]["id"], "precise-math")

    def test_the_assembler_runs_without_a_shell(self):
        ptxas = install_program(self.folder / "pt xas; false",
                                "#!/bin/sh\necho 'ptxas fatal   : no thanks'; exit 1\n")
        self.assertIn(
            "no thanks", report("profile", f"--ptxas={ptxas}", SDK)["ptxas"]["problems"][0]
        )


class Failures(InFolder):
    def test_bad_usage(self):
        for message, arguments in [
            ("two files", []),
            ("two files", [SDK]),
            ("one file", ["profile"]),
            ("--bogus", ["--bogus", SDK, SDK]),
            ("needs a value", [SDK, SDK, "--top"]),
            ("'xml'", ["--format", "xml", SDK, SDK]),
            ("'0'", ["--top", "0", SDK, SDK]),
            ("'prnitf'", ["--deny", "prnitf", SDK, SDK]),
            ("'ten'", ["--max-growth", "ten", SDK, SDK]),
            ("--fold does not go", ["--fold", SDK, SDK]),
            ("no module for sm_90", ["--arch", "sm_90", SDK, SDK]),
            ("standard input", ["-", "-"]),
            ("no function matches", ["--function", "nothing", SDK, SDK]),
            ("missing.ptx", [SDK, "missing.ptx"]),
        ]:
            self.assert_refused(run(*arguments), message)

    def test_help_and_version(self):
        self.assertIn(b"usage: ptxdiff", run("--help").stdout)
        self.assertRegex(run("--version").stdout, rb"^ptxdiff \d+\.\d+\.\d+\n$")

    def test_a_syntax_error_has_a_place_and_a_caret(self):
        self.write("k.ptx", HEAD + ".entry k {\nadd.s32 %r1 %r2;\n}\n")
        self.assert_refused(
            run(SDK, "k.ptx", cwd=self.folder),
            "k.ptx:5:13: expected ',', ';' or a closing bracket, found '%r2'\n"
            "add.s32 %r1 %r2;\n            ^\n",
        )

    def test_output_never_overwrites_an_input(self):
        path = self.write("in/a.ptx", SDK.read_bytes())
        os.link(path, self.folder / "alias")
        self.assert_refused(run("-o", self.folder / "alias", path, CUSTOM), "overwrite an input")
        self.assert_refused(run("-o", path, path.parent, path.parent), "overwrite an input")
        self.assertEqual(path.read_bytes(), SDK.read_bytes())

    def test_output_is_whole_or_untouched(self):
        out = self.write("out.yaml", "old")
        self.assert_refused(run("-o", out, SDK, "missing.ptx"), "missing.ptx")
        self.assertEqual((list(self.folder.iterdir()), out.read_text()), ([out], "old"))
        self.assertEqual(run("-o", out, SDK, CUSTOM).stdout, b"")
        self.assertEqual(out.read_bytes(), run(SDK, CUSTOM).stdout)

    @not_on_windows("the limit would stop Wine itself")
    def test_a_write_that_fails_halfway_leaves_the_old_output(self):
        out = self.write("out.yaml", "old")
        done = run("-o", out, SDK, CUSTOM,
                   preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)))
        self.assert_refused(done, "cannot write")
        self.assertEqual((list(self.folder.iterdir()), out.read_text()), ([out], "old"))

    def test_a_full_disk_and_a_closed_pipe(self):
        if os.path.exists("/dev/full"):
            with open("/dev/full", "wb") as full:
                self.assertEqual(run(SDK, CUSTOM, stdout=full).returncode, 2)
        reader, writer = os.pipe()
        os.close(reader)
        done = subprocess.run([PTXDIFF, SDK, CUSTOM], stdout=writer, stderr=subprocess.PIPE)
        os.close(writer)
        self.assertEqual((done.returncode, done.stderr), (0, b""))
