"""Machine code as input: listings, cubins through a mock of nvdisasm, and their comparison."""
import os
import random
import re
import struct

from assembled import MOCK, kernel, module
from reports import (HEAD, ROOT, InFolder, install_program, install_script, not_on_windows, report,
                     run)

FIXTURES = ROOT / "tests/fixtures/sass"
LISTINGS = {path.name: path.read_text() for path in FIXTURES.glob("[ab].*")}
INSTRUCTION = re.compile(r"(?m)^\s+/\*[0-9a-f]{4}\*/\s+((?:@!?U?P\w+ )?[A-Z].*?) ?;")
CUBIN_HEAD = b"\177ELF\2\1\1".ljust(16, b"\0") + struct.pack("<HH", 2, 190).ljust(48, b"\0")


def cubin(listing):
    return CUBIN_HEAD + b"\nlisting:\n" + listing.encode()


def fat_binary(*entries):
    """Each entry is a kind (1 for PTX, 2 for a cubin, 8 for LTO-IR), a target and its bytes."""
    body = b"".join(struct.pack("<HHIQ12xI32x", kind, 0x101, 64, len(code), target) + code
                    for kind, target, code in entries)
    return struct.pack("<IHHQ", 0xBA55ED50, 1, 16, len(body)) + body


def pasted(*instructions):
    return "".join(f"/*{16 * n:04x}*/ {text} ;\n" for n, text in enumerate(instructions))


def functions(data):
    return {row["name"]: row for row in data["sass"]["functions"]}


def changed_lines(data):
    return [line for function in data["sass"].get("patch", {}).get("functions", [])
            for hunk in function["hunks"] for line in hunk["lines"] if line[0] != " "]


class WithListings(InFolder):
    def compare(self, a, b, *options, **keys):
        return report("--patch", *options, self.write("a.sass", a), self.write("b.sass", b), **keys)

    def verdict(self, a, b):
        return self.compare(pasted(*a), pasted(*b))["verdict"]


class Reading(WithListings):
    def test_every_instruction_of_a_listing_is_read(self):
        for name, listing in LISTINGS.items():
            with self.subTest(name):
                done = run("profile", FIXTURES / name)
                self.assertEqual((done.returncode, done.stderr), (0, b""))
                data = report("profile", FIXTURES / name)
                count = len(INSTRUCTION.findall(listing))
                self.assertEqual((data["sass"]["instructions"], data["sass"]["code"]),
                                 (count, 16 * count))
                self.assertEqual(set(functions(data)), {"scale", "sum", "pick", "tile", "mirror"})

    def test_both_disassemblers_list_the_same_code(self):
        for side in "ab":
            data = report(FIXTURES / f"{side}.cuobjdump", FIXTURES / f"{side}.nvdisasm")
            self.assertEqual((data["verdict"], data["sass"]["equivalent_functions"]),
                             ("equivalent", 5))

    def test_resources_are_stated_or_marked_as_estimates(self):
        stated = functions(report("profile", FIXTURES / "b.nvdisasm"))
        self.assertEqual((stated["pick"]["stack"], stated["pick"]["local_stores"]), (32, 4))
        self.assertNotIn("registers_estimated", stated["pick"])
        estimated = functions(report("profile", FIXTURES / "b.cuobjdump"))
        self.assertEqual(estimated["pick"]["stack"], 32)
        self.assertTrue(estimated["pick"]["registers_estimated"])
        self.assertNotIn("shared", estimated["mirror"])

    def test_a_paste_reads_as_the_clean_lines_do(self):
        lines = ["S2R R0, SR_TID.X", "@!P0 LDG.E R2, [R4.64+0x10]", "FMUL R2, R2, 3", "EXIT"]
        clean = pasted(*lines)
        forms = {"no addresses": "\n".join(lines),
                 "CRLF and a mark": "\ufeff" + clean.replace("\n", "\r\n"),
                 "quoted": "".join(f"> {line}\n" for line in clean.splitlines()),
                 "in a post": f"Why is this slow?\n\n```\n{clean}```\nThanks.\n",
                 "cuda-gdb": "".join(f"=> 0x00000002021566{n}0 <+{16 * n}>:\t{line}\n"
                                     for n, line in enumerate(lines)),
                 "codes of control": "".join(f"[B------:R-:W-:Y:S02] {line};\n" for line in lines),
                 "columns": "".join(f"{n}\t{line}\t{7 * n}\t3\n" for n, line in enumerate(lines)),
                 "marked": clean.replace("FMUL R2, R2, 3 ;", "**FMUL R2, R2, 3;** <-- here"),
                 "a label": clean.replace("/*0020*/", ".L_1:"),
                 "UTF-16": clean.encode("utf-16")}
        for name, text in forms.items():
            with self.subTest(name):
                self.assertIn(self.compare(clean, text)["verdict"], ["identical", "equivalent"])

    def test_an_instruction_that_is_left_out_passes_no_gate(self):
        a, b = (f"+ FMUL R0, R1, {n} ;\n" + pasted("MOV R1, R2") for n in (2, 3))
        data = self.compare(a, b, "--exit-code", status=1)
        self.assertEqual(data["verdict"], "different")
        self.assertIn("Code that was not read differs", data["summary"])
        self.assertIn("left out, the first at line 1", data["notes"][0])

    def test_an_opcode_of_a_later_gpu_is_read(self):
        data = self.compare(pasted("MOV R1, R2", "ZORK.X4 R1, R2"),
                            pasted("MOV R1, R2", "ZORK.X4 R1, R2", "ZORK.X8 R1, R2"))
        self.assertEqual(data["sass"]["functions"][0]["classes"], {"unknown": 1})
        self.assertEqual(changed_lines(data), ["+ZORK.X8 R1, R2"])

    def test_a_damaged_instruction_is_refused_at_its_place(self):
        path = self.write("k.sass", pasted("MOV R1, R2", "LDG.E R2, [R4.64", "EXIT"))
        self.assert_refused(run("profile", path), "k.sass:2:")

    def test_ptx_beside_a_listing_is_what_is_read(self):
        text = "```\nadd.f32 %f1, %f2, %f3;\n```\nbecomes\n```\nFADD R1, R2, R3 ;\n```\n"
        self.assertNotIn("sass", report("profile", self.write("post.md", text)))

    def test_ptx_is_not_set_against_machine_code(self):
        self.assert_refused(run(self.write("a.ptx", HEAD), FIXTURES / "a.cuobjdump"),
                            "give PTX for both")

    def test_show_has_labels_and_source_lines_and_no_padding(self):
        done = run("show", "--function", "sum", FIXTURES / "a.nvdisasm")
        text = done.stdout.decode()
        self.assertEqual(done.stderr, b"")
        self.assertRegex(text, r"(?s)\.L0:\n.*BRA \.L0;")
        self.assertIn("// source.cu:24", text)
        self.assertNotRegex(text, r"NOP|/\*|scale")


class Comparing(WithListings):
    def test_what_a_reader_looks_for_is_named_on_its_side(self):
        expected = {"scale": ["narrower-loads", "narrower-stores", "slow-path"],
                    "sum": ["double-precision"], "pick": ["local-memory"],
                    "tile": ["lost-tensor-cores"]}
        for first, second, side in ("a", "b", "b"), ("b", "a", "a"):
            data = report(FIXTURES / f"{first}.nvdisasm", FIXTURES / f"{second}.nvdisasm")
            self.assertEqual({name: [(f["id"], f["side"]) for f in row["findings"]]
                              for name, row in functions(data).items()},
                             {name: [(each, side) for each in ids]
                              for name, ids in expected.items()})
            self.assertEqual((data["results"], data["sass"]["equivalent_functions"]),
                             ("unknown", 1))

    def test_unrolling_and_other_data_are_no_findings(self):
        def loads(*widths):
            return [f"LDG.E{width} R4, [R2.64+{hex(16 * n)}]" for n, width in enumerate(widths)]
        for a, b in [(loads(*[".128"] * 5), loads(".128", "")), (loads(".64"), loads("")),
                     (["DADD R2, R2, R4"], ["DADD R2, R2, R4"] * 8),
                     (["MOV R2, R4"], ["I2F.F64.S64 R2, R4", "DMUL R2, R2, UR4"])]:
            with self.subTest(b[0]):
                data = self.compare(pasted(*a), pasted(*b))
                self.assertEqual(data["sass"]["functions"][0]["findings"], [])

    def test_other_stalls_and_waits_are_told(self):
        a, b = (f"/*0000*/ MOV R1, R2 ; /* 0x0000000200017202 */\n /* 0x00{wait}fca0000000f00 */\n"
                for wait in "04")
        data = self.compare(a, b)
        self.assertEqual((data["verdict"], data["sass"]["retimed_instructions"]), ("equivalent", 1))
        self.assertIn("other stalls or waits", data["summary"])

    def test_loops_opcodes_and_hunks_have_their_figures_and_lines(self):
        data = report("--patch", "--function", "sum", FIXTURES / "a.nvdisasm",
                      FIXTURES / "b.nvdisasm")
        row = functions(data)["sum"]
        (loop,) = row["loops"]
        self.assertEqual((loop["a"]["instructions"], loop["b"]),
                         (7, {"instructions": 8, "depth": 1, "source": "source.cu:24"}))
        self.assertEqual((row["opcodes"]["DADD"], row["opcodes"]["FADD"], row["classes"]["double"]),
                         (1, -1, 1))
        self.assertRegex(data["sass"]["patch"]["functions"][0]["hunks"][0]["source"], "^source.cu:")

    def test_every_page_has_the_figures_and_the_patch(self):
        for page in "text", "markdown", "html":
            with self.subTest(page):
                text = run("--patch", "--format", page, FIXTURES / "a.nvdisasm",
                           FIXTURES / "b.nvdisasm").stdout.decode()
                for words in "narrower loads", "registers", "+DADD":
                    self.assertIn(words, text)

    def test_addresses_padding_and_renaming_are_noise(self):
        listing = LISTINGS["a.cuobjdump"]
        swapped = re.sub(r"\bP([01])\b", lambda found: f"P{1 - int(found[1])}", listing)
        unpadded = re.sub(r"(?m)^.*\bNOP;.*\n.*\n(?=(.*NOP;|\s+\.\.\.\.))", "", listing)
        for other in swapped, unpadded, re.sub(r"/\* 0x[0-9a-f]{16} \*/", "", listing):
            self.assertNotEqual(other, listing)
            self.assertEqual(self.compare(listing, other)["verdict"], "equivalent")
        self.assertEqual(self.compare(listing, listing)["verdict"], "identical")

    def test_a_renaming_must_keep_pairs_and_quads_together(self):
        def code(quad, lane, other):
            return [f"LDG.E.128 R{quad}, [R2.64]", f"MOV R{other}, 0x1", f"STG.E [R2.64], R{lane}"]
        self.assertEqual(self.verdict(code(4, 5, 12), code(8, 9, 13)), "equivalent")
        self.assertEqual(self.verdict(code(4, 5, 12), code(8, 10, 12)), "different")
        self.assertEqual(self.verdict(code(4, 5, 12), code(4, 12, 5)), "different")

    def test_another_schedule_is_told_as_that(self):
        first, second, last = "MOV R2, 0x1", "S2R R3, SR_TID.X", "IADD3 R4, R2, R3, RZ"
        data = self.compare(pasted(first, second, last), pasted(second, first, last))
        self.assertEqual((data["verdict"], data["sass"]["functions"][0]["status"],
                          "+" + second in changed_lines(data)), ("different", "rescheduled", True))
        data = self.compare(pasted(first, second, last), pasted(first, last, second))
        self.assertEqual(data["sass"]["functions"][0]["status"], "changed")

    def test_a_move_on_another_unit_is_counted_beside_an_edit_and_shown_alone(self):
        moves = [f"MOV R{n}, c[0x0][{hex(4 * n)}]" for n in range(4)]
        others = [re.sub(r"MOV (R\d),", r"IMAD.MOV.U32 \1, RZ, RZ,", move) for move in moves]
        data = self.compare(pasted(*moves, "FADD R5, R1, R2"), pasted(*others, "FMUL R5, R1, R2"))
        self.assertEqual(changed_lines(data), ["-FADD R5, R1, R2", "+FMUL R5, R1, R2"])
        self.assertEqual(data["sass"]["patch"]["functions"][0]["respelled_moves"], 4)
        data = self.compare(pasted(*moves), pasted(*others))
        self.assertEqual((data["sass"]["functions"][0]["status"], len(changed_lines(data))),
                         ("changed", 8))

    def test_what_must_keep_its_order_is_no_other_schedule(self):
        for first, second in [("STS [R0], R1", "LDS R4, [R2]"), ("BAR.SYNC 0x0", "LDS R4, [R2]"),
                              ("@P0 EXIT", "STG.E [R2.64], R0"),
                              ("CS2R R6, SR_CLOCKLO", "LDG.E R4, [R2.64]"),
                              ("IADD R0.CC, R4, R5", "IADD.X R1, R6, R7")]:
            with self.subTest(first):
                data = self.compare(pasted(first, second), pasted(second, first))
                self.assertEqual(data["sass"]["functions"][0]["status"], "changed")

    def test_other_members_of_a_quad_are_other_values(self):
        def code(*lanes):
            return pasted("LDG.E.128 R4, [R2.64]", *(f"STS [R0+{hex(4 * n + 4)}], R{lane}"
                                                     for n, lane in enumerate(lanes * 4)))
        self.assertEqual(self.compare(code(6, 7), code(7, 6))["sass"]["functions"][0]["status"],
                         "changed")

    def test_the_inputs_of_an_excerpt_keep_their_names(self):
        first = ["FFMA R0, R1, R2, R3"]
        self.assertEqual(self.verdict(first, ["FFMA R0, R3, R2, R1"]), "different")
        self.assertEqual(self.verdict(first, ["FFMA R9, R1, R2, R3"]), "equivalent")

    def test_the_encoding_tells_two_nans_apart(self):
        a, b = (f"FADD R5, R0, +QNAN ; /* 0x7fc0000{n}00057421 */\n" for n in (1, 2))
        self.assertEqual(changed_lines(self.compare(a, b))[1],
                         "+FADD R5, R0, +QNAN /* 0x7fc00002 */")

    def test_what_a_cubin_states_beside_its_code_counts(self):
        def whole(size=64, threads=0x100, target=".L_x_0"):
            return (LISTINGS["a.nvdisasm"] +
                    f'\t.section\t.nv.global,"aw",@nobits\nz:\n\t.zero\t{size}\n'
                    '\t.section\t.nv.info.sum,"",@"SHT_CUDA_INFO"\n'
                    f"\t//----- nvinfo : EIATTR_MAX_THREADS\n/*0030*/ .word\t{threads:#x}\n"
                    f'\t.section\t.nv.constant2.sum,"a",@progbits\n/*0000*/ .word\t{target}@srel\n')
        self.assertEqual(self.compare(whole(), whole(size=128))["sass"]["other_variables"], ["z"])
        label = re.findall(r"(?m)^(\.L_x_\d+):", whole().partition(".text.sum:")[2])
        for a, b, fact in [(whole(), whole(threads=0x80), "launch bounds or cluster"),
                           (whole(target=label[0]), whole(target=label[1]),
                            "constants or table of jumps")]:
            row = functions(self.compare(a, b))["sum"]
            self.assertEqual((row["status"], row["also_differs_in"]), ("same-instructions", [fact]))

    def test_one_mutated_operand_shows_exactly_its_line(self):
        mutations = [(r"(?<=[ +\[])0x[0-9a-f]+", lambda old: hex(int(old, 16) ^ 0x40000)),
                     (r"(?<=, )R\d+(?![\d.])", lambda old: "R77"),
                     (r"(?<=, )R\d+(?![\d.])", lambda old: "-" + old),
                     (r"(?<=@)!?P\d", lambda old: old[1:] if old[0] == "!" else "!" + old),
                     (r"(?<=ISETP\.)[A-Z]{2}\b", lambda old: "EQ" if old != "EQ" else "NE")]
        rng = random.Random(25)
        for name in "b.cuobjdump", "a.nvdisasm":
            listing = LISTINGS[name]
            lines = [line for line in INSTRUCTION.finditer(listing)
                     if not re.search(r"BRA|BSSY|CALL|RET|^MOV R\d+, 0x", line[1])]
            for pattern, mutate in mutations:
                places = [(line, found) for line in lines
                          for found in re.finditer(pattern, line[1])]
                for line, found in rng.choices(places, k=6):
                    new = line[1][:found.start()] + mutate(found[0]) + line[1][found.end():]
                    with self.subTest(old=line[1], new=new):
                        data = self.compare(listing,
                                            listing[:line.start(1)] + new + listing[line.end(1):])
                        self.assertEqual(changed_lines(data), ["-" + line[1], "+" + new])

    def test_a_jump_to_another_place_is_a_change(self):
        def code(target):
            return [f"@P0 BRA {target}", "MOV R2, 0x1", "MOV R3, 0x2", "EXIT"]
        self.assertEqual(changed_lines(self.compare(pasted(*code("0x20")), pasted(*code("0x30")))),
                         ["-@P0 BRA 0x20", "+@P0 BRA 0x30"])

    def test_no_gate_passes_what_it_cannot_judge(self):
        a, b = FIXTURES / "a.nvdisasm", FIXTURES / "b.nvdisasm"
        for gate in ["--exit-code"], ["--deny", "asserts"], ["--max-growth", "10%"]:
            with self.subTest(gate[0]):
                self.assertEqual([run(*gate, a, other).returncode
                                  for other in (b, FIXTURES / "a.cuobjdump")], [1, 0])
        self.assertEqual(run("--require", "rounding", a, b).returncode, 1)
        self.assertEqual(run("--max-growth", "0", b, a).returncode, 0)


@not_on_windows("the mock is found in PATH")
class Cubins(InFolder):
    A, B = (cubin(LISTINGS[f"{side}.nvdisasm"]) for side in "ab")

    def setUp(self):
        super().setUp()
        (self.folder / "bin").mkdir()
        self.bare = {**os.environ, "PATH": str(self.folder / "nowhere")}
        self.tools = {**os.environ, "PATH": str(self.folder / "bin")}
        install_script(FIXTURES / "mock_nvdisasm.py", self.folder / "bin/nvdisasm")

    def test_cubins_are_read_through_nvdisasm(self):
        a, b = self.write("a.cubin", self.A), self.write("b.cubin", self.B)
        self.assertEqual(report(a, b, env=self.tools)["sass"],
                         report(FIXTURES / "a.nvdisasm", FIXTURES / "b.nvdisasm")["sass"])
        self.assert_refused(run(a, b, env=self.bare), "cuda-nvdisasm")
        self.assertEqual(report(a, a, env=self.bare)["verdict"], "identical")
        self.assert_refused(run(a, self.write("old.cubin", CUBIN_HEAD), env=self.tools),
                            "Cannot decode architecture")

    def test_only_the_cubins_that_differ_are_read_from_a_library(self):
        a = self.write("a.so", fat_binary((2, 30, CUBIN_HEAD), (2, 90, self.A)))
        b = self.write("b.so", fat_binary((2, 90, self.B), (2, 30, CUBIN_HEAD)))
        sass = report(a, b, env=self.tools)["sass"]
        self.assertEqual((sass["identical_cubins"], len(sass["functions"])), (1, 4))
        self.assertEqual(len(functions(report("profile", "--arch", "sm_90", a, env=self.tools))), 5)
        self.assert_refused(run("--arch", "sm_80", a, b, env=self.tools), "machine code for sm_80")

    def test_a_folder_compares_its_cubins_beside_its_ptx(self):
        for side, code in ("a", self.A), ("b", self.B):
            self.write(f"{side}/k.cubin", code)
            self.write(f"{side}/j.ptx", HEAD)
        folders = self.folder / "a", self.folder / "b"
        data = report("--exit-code", *folders, status=1, env=self.tools)
        self.assertEqual((data["verdict"], functions(data)["sum"]["file"]),
                         ("different", "k.cubin"))
        self.assertEqual([run("--deny", "slower", "--no-ptxas", *excuse, *folders, env=self.tools)
                          .returncode for excuse in ([], ["--ignore", "*.cubin"])], [1, 0])
        data = report("--exit-code", *folders, status=1, env=self.bare)
        self.assertIn("Not compared", data["summary"])
        self.assertIn("nvdisasm", " ".join(data["notes"]))
        self.assert_refused(run("-o", folders[0] / "k.cubin", *folders), "k.cubin")

    def test_code_in_another_form_is_not_passed(self):
        a = self.write("a/k.o", fat_binary((2, 90, self.A), (8, 90, b"one")))
        b = self.write("b/k.o", fat_binary((2, 90, self.A), (8, 90, b"two")))
        for operands in (a, b), (a.parent, b.parent):
            data = report("--exit-code", *operands, status=1, env=self.tools)
            self.assertEqual(data["results"], "unknown")

    def test_sass_takes_the_cubins_that_binaries_ship(self):
        a, b = (self.write(name, fat_binary((1, 70, HEAD.encode()), (2, 90, code)))
                for name, code in (("a.o", self.A), ("b.o", self.B)))
        self.assertEqual(report(a, b, env=self.tools)["verdict"], "identical")
        data = report("--sass", a, b, env=self.tools)
        self.assertEqual((data["verdict"], data["results"]), ("different", "unknown"))
        self.assertTrue(any(line.startswith("+DADD") for line in changed_lines(data)))

    def test_cubins_without_ptx_count_in_a_library_that_has_some(self):
        a, b = (self.write(name, fat_binary((1, 70, HEAD.encode())) + fat_binary((2, 90, code)))
                for name, code in (("a/l.so", self.A), ("b/l.so", self.B)))
        for operands in (a, b), (a.parent, b.parent):
            self.assertIn("--sass compares", report("--exit-code", *operands, status=1)["summary"])
            data = report("--sass", "--deny", "asserts", *operands, status=1, env=self.tools)
            self.assertEqual(data["verdict"], "different")
        self.assertEqual(run("--exit-code", a, a).returncode, 0)
        self.assertIn("1 cubin", report("profile", a)["notes"][-1])
        self.assertEqual(len(functions(report("profile", "--sass", a, env=self.tools))), 5)

    def assembler(self, name, listing, code):
        """A mock of ptxas whose cubins hold that listing."""
        script = MOCK.read_text().replace("ptx = Path(source).read_text()",
                                          f"ptx = Path(source).read_text().replace('aa', {code!r})")
        script += f"open(cubin, 'ab').write({cubin(listing)[len(CUBIN_HEAD):]!r})\n"
        return install_program(self.folder / "bin" / name, script)

    def test_one_file_is_compared_under_two_assemblers(self):
        old = self.assembler("old", pasted("MOV R2, 0x1", "EXIT"), "aa")
        new = self.assembler("new", pasted("MOV R2, 0x2", "EXIT"), "bb")
        path = self.write("k.ptx", module(kernel()))
        options = f"--ptxas-a={old}", f"--ptxas-b={new}"
        data = report("--sass", *options, path, env=self.bare)
        self.assertEqual((data["verdict"], data["results"], changed_lines(data)),
                         ("different", "unknown", ["-MOV R2, 0x1", "+MOV R2, 0x2"]))
        self.assertEqual(run("--require", "same", *options, path, path).returncode, 1)
        self.assert_refused(run(options[0], "--ptxas-b=nowhere/ptxas", path), "cannot be compared")
        page = run("--sass", "--format", "html", *options, path).stdout.decode()
        self.assertEqual(page.count("+MOV R2, 0x2"), 1)

    def test_a_side_has_one_assembler(self):
        for options in ["--ptxas=x", "--ptxas=y"], ["--ptxas=x", "--ptxas-b=y"]:
            self.assert_refused(run(*options, "a", "b"), "only one assembler")
        self.assert_refused(run("--sass", "--no-ptxas", "a", "b"), "--sass does not go with")
