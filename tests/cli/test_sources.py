""".cu files as arguments, and --confirm, with a mock compiler."""
import re

from assembled import MOCK
from checkout import InCheckout
from reports import CUSTOM, HEAD, SAMPLES, SDK, causes, function, install_program

ASSERTS = SAMPLES / "causes/asserts"


class Sources(InCheckout):
    def setUp(self):
        super().setUp()
        self.edit({"k.cu": "KERNEL k N M"})

    def test_flags_for_both_sides_and_for_each(self):
        data = self.report("k.cu", "k.cu", "--flags=-DM=1", "--flags-a=-DN=2", "--flags-b",
                           "-DN=33")
        self.assertEqual((data["verdict"], data["delta"]["bytes"]), ("different", 1))
        self.assertEqual(data["changes"][0]["source_text"], ["KERNEL k N M"])
        self.assertEqual(sorted(call[:3] for call in self.compiles()),
                         [["-DM=1", "-DN=2", "-lineinfo"], ["-DM=1", "-DN=33", "-lineinfo"]])

    def test_line_info_can_be_what_is_compared(self):
        self.assertIn("line-info", causes(self.report("k.cu", "k.cu", "--flags-b=-lineinfo")))

    def test_source_takes_the_target_of_the_ptx_if_it_can(self):
        for target, expected in (("sm_86", "sm_86"), ("sm_30", "sm_75")):
            ptx = HEAD.replace("sm_70", target) + function("k", "")
            build = self.report("-", "k.cu", input=ptx.encode())["b"]["build"]
            self.assertEqual((build["target"], build["line_info"]), (expected, False))

    def test_the_commands_for_one_file(self):
        self.database([("k.cu", "nvcc -DN=41 -c ../k.cu")])
        self.assertIn("41;", self.ptxdiff("show", "k.cu", "-p", "build").stdout)
        self.assertEqual(self.report("profile", "k.cu", "--arch=sm_90")["build"]["target"], "sm_90")
        self.ptxdiff("check", "k.cu", "--flags=-arch=sm_90", "--target=sm_80", status=1)

    def test_an_edit_to_a_header_is_seen(self):
        for value in ("11", "22"):
            self.edit({"h.cu": '#include "n.h"\nKERNEL k N', "n.h": f"#define N {value}"})
            for _ in range(2):
                self.assertIn(f"{value};", self.ptxdiff("show", "h.cu").stdout)
            self.assertEqual(len(self.compiles()), 1)

    def test_folders_and_embedded_ptx_compile_nothing(self):
        array = ",".join(map(hex, SDK.read_bytes()))
        self.edit({"x/e.cu": f"const unsigned char code[] = {{{array}}};", "x/k.cu": "KERNEL k 1"})
        self.assertNotEqual(self.report("x/e.cu", SDK)["verdict"], "different")
        self.assertEqual([row["path"] for row in self.report("x", "x")["files"]], ["e.cu"])
        self.assertEqual(self.compiles(), [])

    def test_refusals(self):
        self.edit({"bad.cu": "#error no good"})
        self.assertRegex(self.refusal("bad.cu", "k.cu"), r"(?s)bad.cu: .* side A.*error: no good")
        self.assertIn("cannot read", self.refusal("k.cu", "none.cu"))
        self.assertIn("--flags-a cannot apply", self.refusal(SDK, "k.cu", "--flags-a=-G"))
        self.assertIn("needs a .cu file", self.refusal(SDK, SDK, "--flags=-G"))
        self.assertIn("must be a .cu file", self.refusal(SDK, SDK, "--confirm"))
        self.assertIn("cannot find", self.refusal("show", "k.cu", "--compiler=/no/nvcc"))


class Confirm(InCheckout):
    def confirmed(self, source, other, *options):
        self.edit({"k.cu": source})
        return self.report(other, "k.cu", "--confirm", *options)["confirmed"]

    def with_ndebug(self, ptx):
        return f"#ifdef NDEBUG\n{ptx}\n#else\nPTX {ASSERTS}/b.ptx"

    def test_advice_that_closes_the_gap(self):
        self.write("sdk.ptx", (ASSERTS / "a.ptx").read_text())
        self.assertEqual(self.confirmed(self.with_ndebug("PTX sdk.ptx"), "sdk.ptx"),
                         {"flags": ["-DNDEBUG"], "verdict": "identical", "bytes": 0, "side": "b",
                          "text": "With -DNDEBUG, k.cu is equivalent to sdk.ptx."})
        self.assertIn("Confirmed: With -DNDEBUG",
                      self.ptxdiff("sdk.ptx", "k.cu", "--confirm", "--format=text").stdout)

    def test_the_named_assemblers_have_no_say(self):
        self.write("sdk.ptx", (ASSERTS / "a.ptx").read_text())
        other = install_program(self.folder / "other-ptxas",
                                MOCK.read_text().replace("{code:08x}", "{code:09x}"))
        confirmed = self.confirmed(self.with_ndebug("PTX sdk.ptx"), "sdk.ptx",
                                   f"--ptxas-a={MOCK}", f"--ptxas-b={other}")
        self.assertEqual(confirmed["verdict"], "identical")

    def test_advice_that_does_not(self):
        result = self.confirmed(f"PTX {CUSTOM}", SDK)
        self.assertEqual((result["flags"], result["verdict"], result["cause"], result["bytes"]),
                         (["--use_fast_math"], "different", "precise-math",
                          CUSTOM.stat().st_size - SDK.stat().st_size))
        self.assertIn(f"still differs from sdk.ptx: it is {result['bytes']:,} bytes larger",
                      result["text"])
        self.assertIn("does not compile",
                      self.confirmed(self.with_ndebug("#error"), ASSERTS / "a.ptx")["text"])

    def test_advice_that_leaves_only_the_compilers_mark(self):
        old = re.sub(r"(?m)^\.version .*", ".version 7.0", (ASSERTS / "a.ptx").read_text())
        result = self.confirmed(self.with_ndebug(f"PTX {ASSERTS}/a.ptx"), self.write("o.ptx", old))
        self.assertEqual(result["verdict"], "different")
        self.assertIn("Each kernel is then unchanged", result["text"])

    def test_no_advice(self):
        self.edit({"other.cu": "KERNEL k 1"})
        result = self.confirmed("KERNEL k 2", "other.cu")
        self.assertEqual((result["flags"], result["verdict"]), ([], "different"))

    def test_the_fewest_flags_that_account_for_a_change(self):
        for a, b, added, dropped in (("", "-O3 -DN=1 -w -DX", ["-DN=1"], None),
                                     ("-DX -D M=2", "-DY -DN=1", ["-DN=1"], ["-D M=2"]),
                                     ("-DX", "-DY", [], None)):
            result = self.confirmed("KERNEL k N M", "k.cu", f"--flags-a={a}", f"--flags-b={b}")
            self.assertEqual((result["flags"], result.get("dropped")), (added, dropped))
            self.assertNotEqual(result["verdict"], "different")

    def test_a_smaller_set_outside_the_pruned_one(self):
        source = ("#ifdef P\n#define X 1\n#define Y 1\n#endif\n#ifdef Q\n#define Z 1\n#define W 1\n"
                  "#endif\nKERNEL k X Y Z W")
        result = self.confirmed(source, "k.cu", "--flags-b=-DX -DY -DZ -DW -DP -DQ")
        self.assertEqual(result["flags"], ["-DP", "-DQ"])
