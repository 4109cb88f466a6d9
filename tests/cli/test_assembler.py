"""--ptxas, with a mock of the assembler, and the hazards `occupancy` and `spills`."""
import os

from assembled import DYNAMIC, PTXAS, WORK, calls, charged, kernel, module
from reports import InFolder, function, pair, report, run


class Diff(InFolder):
    def test_one_row_for_each_changed_kernel(self):
        a = module(kernel("same"), kernel("small"), kernel("large", threads=256),
                   kernel("gone", body="exit;"))
        b = module(kernel("same", body=WORK + "mov.u32 %r1, 0;"),
                   kernel("small", "ab 32 0", WORK * 2),
                   kernel("large", "abc 64 16 24 512", WORK * 3), kernel("fresh", body="trap;"))
        data = self.compare_texts(a, b, PTXAS)
        rows = data["ptxas"]["changed"]
        self.assertEqual([(row["name"], row["status"]) for row in rows],
                         [("large", "changed"), ("small", "changed"), ("fresh", "added"),
                          ("gone", "removed")])
        self.assertEqual(rows[0]["a"]["occupancy_percent"], 100)
        self.assertEqual(rows[0]["b"], {
            "arch": "sm_80", "registers": 64, "spill_store_bytes": 16, "spill_load_bytes": 16,
            "stack_bytes": 24, "code_bytes": 48, "shared_bytes": 512, "barriers": 0,
            "occupancy_percent": 50, "occupancy_limit": "registers", "block_threads": 256})
        self.assertEqual(rows[1]["b"]["most_occupancy_percent"], 100)
        self.assertEqual(data["ptxas"]["same_machine_code"], [{"name": "same", "arch": "sm_80"}])
        self.assertEqual(len(data["b"]["ptxas"]["kernels"]), 4)
        self.assertNotIn("equivalent", data["summary"])
        for form in "text", "markdown", "html":
            page = run(PTXAS, "--format", form, self.folder / "a.ptx", self.folder / "b.ptx").stdout
            self.assertRegex(page.decode(), r"(?s)100% -\S+ 50%.*same")

    def test_a_copy_that_is_never_called_adds_no_spills(self):
        for body, spilled in (WORK, None), (calls("f"), 12):
            text = module(function("f", "ret;").replace(".entry", ".func"), kernel(body=body),
                          "// copy f 12 16\n")
            (row,) = report("profile", PTXAS, self.write("k.ptx", text))["ptxas"]["kernels"]
            self.assertEqual(row.get("cumulative_spill_store_bytes"), spilled)

    def test_the_same_machine_code_is_told(self):
        data = self.compare_texts(module(kernel()), module(kernel(body=WORK * 2)), PTXAS)
        self.assertIn("the same machine code of k", data["summary"])

    def test_equivalent_ptx_with_other_machine_code(self):
        data = self.compare_texts(module(kernel("x")), module(kernel("y", "bb 32 0")), PTXAS)
        (row,) = data["ptxas"]["changed"]
        self.assertEqual((row["name"], row["was"], row["equivalent_ptx"]), ("y", "x", True))
        self.assertIn("a kernel's name can change", data["summary"])

    def test_other_launch_bounds_round_the_same_instructions(self):
        a, b = (module(kernel(threads=threads)) for threads in (128, 256))
        data = self.compare_texts(a, b, PTXAS)
        self.assertTrue(data["ptxas"]["changed"][0]["same_instructions"])
        self.assertIn("only the size of its block", data["summary"])

    def test_code_that_reads_another_variable_is_not_the_same(self):
        a, b = (module(".global .u32 x;\n.global .u32 y;\n",
                       kernel(body=f"ld.global.u32 %r1, [{name}];"))
                for name in "xy")
        self.assertEqual(self.compare_texts(a, b, PTXAS)["ptxas"]["same_machine_code"], [])

    def test_selection_and_folders(self):
        for side, made in ("old", "aa 32 0"), ("new", "bb 40 0"):
            self.write(f"{side}/f.ptx", module(kernel("x", made), kernel("y", made, WORK * 2)))
        self.write("new/g.ptx", module(kernel("x")))
        old, new = self.folder / "old", self.folder / "new"
        rows = report(PTXAS, "--function", "x", old, new)["ptxas"]["changed"]
        self.assertEqual([(row["file"], row["name"], row["status"]) for row in rows],
                         [("f.ptx", "x", "changed"), ("g.ptx", "x", "added")])
        (row,) = report(PTXAS, "--pair", "x=y", old / "f.ptx", new / "f.ptx")["ptxas"]["changed"]
        self.assertEqual((row["was"], row["name"], row["b"]["registers"]), ("x", "y", 40))


class OneFile(InFolder):
    def profile(self, text, **options):
        return report("profile", PTXAS, self.write("k.ptx", text), **options)

    def test_called_functions_count(self):
        callees = "".join(function(name, body, ".func") for name, body in
                          [("leaf", ""), ("deep", calls("leaf")), ("flat", calls("leaf"))])
        told = "// function leaf a 4 100\n// function deep aa 8 20\n// copy flat 16 50\n"
        caller = kernel(made="aaaa 32 1 8", body=calls("deep", "flat"))
        data = self.profile(module(callees, caller, told))
        (row,) = data["ptxas"]["kernels"]
        self.assertEqual(
            [(row[key], row["cumulative_" + key])
             for key in ("stack_bytes", "code_bytes", "spill_store_bytes")],
            [(8, 158), (64, 112), (1, 29)])

    def test_recursion_leaves_the_stack_open(self):
        text = module(function("f", calls("f"), ".func"), kernel(body=calls("f")),
                      "// copy f 0 24\n")
        page = run("profile", "--format", "text", PTXAS, self.write("k.ptx", text)).stdout
        self.assertIn(b" 24+ ", page)

    def test_refusals_that_other_options_meet(self):
        dropped = "Value is not defined for option 'gpu-name'"
        for target, line, arch, note in [
            ("sm_80", "needs -c: Unresolved extern function 'f'", "sm_80", "-c"),
            ("sm_101a", f"refuses -arch=sm_101a: {dropped}", "sm_110a", None),
            ("sm_52", f"refuses -arch=sm_52: {dropped}", "sm_75", "cannot build for sm_52"),
            ("sm_80, debug", "needs -O0: Debug information not found", "sm_80", "-O0"),
        ]:
            data = self.profile(module(f"// {line}\n", kernel(), target=target))
            self.assertEqual([row["arch"] for row in data["ptxas"]["kernels"]], [arch])
            self.assertEqual([note in told for told in data.get("notes", [])], [True] * bool(note))

    def test_each_failure_has_its_message(self):
        for line, message in [
            ("needs -x: Bad thing", r"refused .*k.ptx: Bad thing \(line 7"),
            ("needs -x: Unresolved extern 'f'", "refused .*Unresolved extern"),
            ("needs -x: Unsupported .version 8.6", "knows PTX 8.6"),
            ("misbehave crash", r"failed on .*k.ptx \(.*(?i:kill|signal|exception)"),
            ("misbehave mute", r"exit status 3\), and said nothing"),
            ("misbehave idle", "wrote no machine code"),
            ("misbehave junk", "no sound 64-bit cubin"),
            ("misbehave unmeasured", "no figures for k in"),
        ]:
            figures = self.profile(module(f"// {line}\n", kernel()))["ptxas"]
            self.assertEqual(figures["kernels"], [])
            self.assertRegex(figures["problems"][0], message)

    def test_a_hang_is_stopped(self):
        data = self.profile(module("// misbehave hang\n", kernel()),
                            env={**os.environ, "PTXDIFF_PTXAS_SECONDS": "1"})
        self.assertIn("did not finish", data["ptxas"]["problems"][0])


class Hazards(InFolder):
    def assert_charged(self, a, b, expected, *options):
        for first, second, side in (a, b, "b"), (b, a, "a"):
            data = self.compare_texts(first, second, *options)
            self.assertEqual(charged(data), [(expected, side)] if expected else [])

    def test_shared_memory_and_tiny_blocks_need_no_assembler(self):
        self.assert_charged(module(kernel(threads=64, shared=512)),
                            module(kernel(threads=64, shared=48000)), "occupancy")
        self.assert_charged(module(kernel(threads=256), target="sm_86"),
                            module(kernel(threads=32), target="sm_86"), "occupancy")
        data = report(*pair("hazards/occupancy"))
        self.assertIn("8 of 64 warps on sm_90", data["hazards"][0]["evidence"][0])
        self.assertEqual((data["hazards"][0]["weight"], data["outlook"]), ("heavy", "slower"))

    def test_the_block_size_may_come_from_the_command_line(self):
        a, b = module(kernel(shared=512)), module(kernel(made="aa 32 0 0 48000", shared=48000))
        self.assert_charged(a, b, "occupancy", "--block", "8x8")
        self.assert_charged(a, b, None, "--block", "1024")
        (row,) = self.compare_texts(a, b, PTXAS, "--block", "8x8")["ptxas"]["changed"]
        self.assertEqual((row["b"]["block_threads"], row["b"]["occupancy_percent"]), (64, 9))

    def test_registers_need_it(self):
        a, b = (module(kernel(made=f"aa {count} 0", threads=256)) for count in (64, 128))
        self.assert_charged(a, b, "occupancy", PTXAS)
        self.assert_charged(a, b, None)

    def test_occupancy_raises_no_false_alarm(self):
        pooled = module(DYNAMIC, kernel(threads=64, body=WORK + "st.shared.f32 [pool], %f1;"))
        large = module(kernel(threads=64, shared=48000))
        for why, a, b in [
            ("half is plenty", module(kernel(threads=256)),
             module(kernel(threads=256, shared=40000))),
            ("large blocks may share it", module(kernel()), module(kernel(shared=48000))),
            ("only the bounds are new", module(kernel(shared=48000)), large),
            ("it was dynamic", pooled, large),
            ("only the target is new", large, large.replace("sm_80", "sm_86")),
            ("nothing uses it", module(kernel(threads=64)),
             module(".shared .b8 idle[48000];\n", kernel(threads=64))),
        ]:
            with self.subTest(why):
                self.assert_charged(a, b, None)

    def test_more_work_for_each_thread_does_not_lead_the_summary(self):
        more = "".join(WORK.replace("[%rd1]", f"[%rd1+{4 * i}]") for i in range(8))
        data = self.compare_texts(module(kernel(threads=64)),
                                  module(kernel(threads=64, shared=48000, body=more)))
        self.assertEqual(charged(data), [("occupancy", "b")])
        self.assertNotIn("likely to be slower", data["summary"])

    def test_spills(self):
        for before, after, expected in [(0, 200, "spills"), (100, 200, "spills"), (0, 8, None),
                                        (180, 200, None)]:
            a, b = (module(kernel(made=f"aa 32 {spilled}")) for spilled in (before, after))
            self.assert_charged(a, b, expected, PTXAS)

    def test_nothing_is_charged_against_a_side_without_figures(self):
        self.assert_charged(module("// misbehave mute\n", kernel(threads=256)),
                            module(kernel(made="aa 255 200", threads=256, body=WORK * 2)),
                            None, PTXAS)

    def test_one_file_shows_both(self):
        path = self.write("k.ptx", module(kernel(made="aa 255 200", threads=256)))
        self.assertCountEqual(charged(report("profile", PTXAS, path)),
                              [("spills", None), ("occupancy", None)])

    def test_a_limit_at_its_maximum_is_not_to_be_raised(self):
        for registers, threads, words in [(64, 256, "Loosen the limit"), (255, 256, "No thread can"),
                                          (64, 1024, "In a block this large")]:
            a, b = (module(kernel(made=f"aa {registers} {spilled}", threads=threads))
                    for spilled in (0, 200))
            self.assertIn(words, self.compare_texts(a, b, PTXAS)["hazards"][0]["fix"])
