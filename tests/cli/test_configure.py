"""review --configure with a command of the user's. tests/full has CMake and Meson."""
from checkout import InCheckout
from reports import not_on_windows

# Writes a header, an object and a database with one command for each line of the file `commands`.
SCRIPT = r"""mkdir -p build && cp c.h.in build/c.h && touch k.o && cd build
{ echo '['; sed "s|.*|{\"directory\": \"$PWD\", \"file\": \"../k.cu\", \"command\": \"&\"},|
$ s/,$//" ../commands; echo ']'; } | sed "s|HERE|$PWD|g" >compile_commands.json"""
CONFIGURE = "--configure=./make.sh"


def commands(*flags):
    return "\n".join(f"nvcc -I. -DPLACE=HERE {each} -c ../k.cu" for each in flags)


@not_on_windows("it runs no scripts")
class WithACommand(InCheckout):
    def setUp(self):
        super().setUp()
        self.write("make.sh", f"#!/bin/sh\n{SCRIPT}\n").chmod(0o755)
        self.commit({"k.cu": "#include <c.h>\nKERNEL k C F", "c.h.in": "#define C 1",
                     "commands": commands("-DF=2 -optf ../own.rsp"), "own.rsp": "-DX"})

    def test_a_flag_is_named_with_the_file_that_changed_it(self):
        self.edit({"commands": commands("-DF=3 -optf ../own.rsp"), "Makefile": "# A comment"})
        data = self.report("review", CONFIGURE)
        self.assertEqual(data["review"]["flags"],
                         [{"added": ["-DF=3"], "dropped": ["-DF=2"], "files": ["k.cu"],
                           "build_files": ["commands"]}])
        self.assertIn("commands, the build drops -DF=2 and adds -DF=3 for k.cu", data["summary"])
        self.assertEqual((data["review"]["configured"], data["review"]["unreviewed"]), (True, []))

    def test_generated_headers_and_response_files_belong_to_their_side(self):
        for files in ({"c.h.in": "#define C 7"}, {"own.rsp": "-DF=7"}):
            self.commit(files)
            self.assertEqual(self.changed_files("HEAD~..HEAD", CONFIGURE), {"k.cu": "changed"})

    def test_the_folders_of_the_copies_are_no_change_and_do_not_spoil_the_cache(self):
        self.edit({"Makefile": "# A comment"})
        self.assertIn("(no file compiled)", self.ptxdiff("review", CONFIGURE, "--exit-code").stdout)
        self.compiler_runs()
        self.report("review", CONFIGURE)
        self.assertEqual(self.compiler_runs(), [])

    def test_scripts_run_only_in_copies_and_only_when_asked(self):
        self.edit({"make.sh": f"#!/bin/sh\ntouch '{self.outside}/ran'; echo >>k.cu\n{SCRIPT}"})
        self.assertIn("make.sh", self.git("status", "--short"))
        self.report("review")
        self.assertFalse((self.outside / "ran").exists())
        self.report("review", CONFIGURE)
        self.assertTrue((self.outside / "ran").exists())
        self.assertEqual(self.git("status", "--short", "--ignored"), "M make.sh")

    def test_builds_of_one_source_are_paired_by_their_flags(self):
        self.commit({"commands": commands("-DF=10 -DA -DB", "-DF=20 -DX -DY")})
        self.edit({"commands": commands("-DF=10 -DX -DY", "-DF=20 -DA -DB")})
        self.assertEqual([(row["dropped"], row["added"])
                          for row in self.report("review", CONFIGURE)["review"]["flags"]],
                         [(["-DF=10"], ["-DF=20"]), (["-DF=20"], ["-DF=10"])])
        self.assertEqual(self.changed_files(CONFIGURE), {"k.cu": "changed"})

    def test_flags_of_the_assembler_are_not_passed_as_no_change(self):
        for flag, options in ("-dlto", []), ("-maxrregcount=32", ["--no-ptxas"]):
            self.edit({"commands": commands(f"-DF=2 -DX {flag}")})
            self.assertIn(f"adds {flag}", self.unreviewed(CONFIGURE, *options)["commands"])
        data = self.report("review", CONFIGURE, "--deny=spills", status=1)
        self.assertEqual((data["verdict"], data["review"]["unreviewed"]), ("different", []))
        self.assertEqual(data["ptxas"]["changed"][0]["b"]["registers"], 32)

    def test_a_source_that_the_build_leaves_out(self):
        self.edit({"other.cu": "#include <c.h>\nKERNEL other C"})
        self.assertIn("build does not compile it", self.unreviewed(CONFIGURE)["other.cu"])
        self.assertEqual(self.changed_files(CONFIGURE, "other.cu"), {"other.cu": "added"})

    def test_where_it_cannot_it_says_why(self):
        self.edit({"Makefile": "X = 1"})
        self.assertIn("found no one project", self.unreviewed("--configure")["Makefile"])
        self.assertIn("wrote no compile_commands", self.refusal("review", "--configure=true"))
        self.assertRegex(self.refusal("review", "--configure=echo no good; false"),
                         r"side B .* exit status 1\nno good")
        self.assertIn("cannot configure side A",
                      self.unreviewed("--configure=test -e Makefile && ./make.sh")["Makefile"])
        self.assertIn("does not go with", self.refusal("k.cu", "k.cu", "--configure"))
