"""The main loop's figures, the hazards that rest on them, and the weights that its bound gives."""
import json

from reports import ROOT, InFolder, pair, report, run
from test_hazards import ATOMIC, DIVIDE, HEAD, LONG, WORK, Case, kernel, load, loop

TIMED = ROOT / "evaluation/tuned/training"
BARRIER, FENCE = "bar.sync 0;\n", "membar.gl;\n"
COPY = ("shl.b32 s, t, 4; mad.wide.s32 d, j, 4096, g; mad.wide.s32 d, i, 16, d;\n"
        "cp.async.cg.shared.global [s], [d], 16; cp.async.commit_group;\n")


def timed(name):
    return [TIMED / f"ptx/{name}.{side}.ptx" for side in "ab"]


def weights(data):
    return {(row["id"], row["side"]): row["weight"] for row in data["hazards"]}


class Figures(InFolder):
    def main_loop(self, body):
        (row,) = report("profile", self.write("k.ptx", HEAD + kernel(body)))["main_loops"]
        return row

    def test_one_iteration_of_one_warp(self):
        row = self.main_loop(loop(WORK + LONG + BARRIER))
        self.assertEqual([row[key] for key in ("operations", "loaded_bytes", "stored_bytes",
                                               "barriers", "operations_per_global_byte", "gpu")],
                         [32 * 81, 128, 128, 1, 10.12, "A100"])

    def test_ratios_survive_unrolling(self):
        once, twice = (self.main_loop(loop((WORK + LONG) * n, step=n)) for n in (1, 2))
        self.assertEqual(twice["operations"], 2 * once["operations"])
        self.assertEqual(twice["operations_per_global_byte"], once["operations_per_global_byte"])

    def test_a_loop_over_a_tile_is_part_of_the_iteration(self):
        row = self.main_loop(loop(WORK + loop(LONG, bound=8, counter="k")))
        self.assertEqual((row["operations"], row["loaded_bytes"]), (32 * (1 + 8 * 80), 128))

    def test_a_kernel_without_a_loop_has_none(self):
        self.assertNotIn("main_loops", report("profile", self.write("k.ptx", HEAD + kernel(WORK))))

    def test_how_far_loads_run_ahead(self):
        prefetch = "mov.f32 h, m; ld.global.f32 m, [a]; add.s64 a, a, 4096;\n"
        for body, ahead in [(WORK + LONG, 0), (prefetch + LONG, 1),
                            (COPY + "cp.async.wait_group 0;\n" + LONG, 0),
                            ("cp.async.wait_group 0;\n" + COPY + LONG, 1),
                            (COPY + "cp.async.wait_group 3;\n" + LONG, 3)]:
            with self.subTest(body):
                self.assertEqual(self.main_loop(loop(body))["loads_ahead"], ahead)

    def test_tensor_cores_and_bulk_copies(self):
        """Tiles of 128 x 128 x 64 in 16 bits, shared by eight warps."""
        for name in "tr_linear_stages1", "tr_linear_bulk_stages1", "cu_tensor_drained":
            with self.subTest(name):
                (row,) = report(*timed(name))["main_loops"]
                depth = 32 if name.startswith("cu") else 64
                for side in row["a"], row["b"]:
                    self.assertEqual((side["tensor_operations"], side["loaded_bytes"]),
                                     (2 * 128 * 128 * depth // 8, 2 * 128 * depth * 2 // 8))
                self.assertGreater(row["a"]["loads_ahead"], row["b"]["loads_ahead"])

    def test_each_format_shows_both_sides(self):
        for form in "text", "markdown", "html":
            with self.subTest(form):
                page = run("--format", form, *timed("tr_linear_tile32")).stdout.decode()
                self.assertRegex(page, r"64\D+16\D+operations for each global byte")
                self.assertIn("206 on the H200", page)


class Rules(Case):
    def test_measured_pairs(self):
        """What was timed as slower is never called faster, nor what cost nothing slower."""
        for case in json.loads((TIMED / "truth.json").read_text())["cases"]:
            ratio = case["b_us"] / case["a_us"]
            with self.subTest(case["name"]):
                outlook = report(*timed(case["name"]))["outlook"]
                self.assertIn(outlook, ["unknown"] if ratio < 1.07 else ["slower", "unknown"])

    def test_each_reason(self):
        for name, id, words in [
                ("tr_linear_stages1", "lost-pipelining", "in A they run 2 iterations ahead"),
                ("tr_residual_block256", "lost-pipelining", "256 bytes on their way"),
                ("tr_linear_tile32", "less-reuse", "16 operations for each byte"),
                ("cu_product_naive", "less-reuse", "of global memory"),
                ("tr_rms_looped", "less-reuse", "2 loops in a row read the same data"),
                ("cu_rows_tree", "more-synchronisation", "10 barriers, against 2"),
                ("cu_tensor_fence", "more-synchronisation", "1 fence"),
                ("cu_tensor_unpadded", "bank-conflict", "64 bytes apart"),
                ("cu_largest_all_lanes", "atomic-loop", "32 threads of a warp retry"),
                ("cu_paths_precise", "precise-math", "where A has its fast form")]:
            with self.subTest(name):
                first = report(*timed(name))["hazards"][0]
                self.assertEqual((first["id"], first["side"], first["weight"]), (id, "b", "heavy"))
                self.assertIn(words, first["evidence"][0])
                self.assertEqual(report(*reversed(timed(name)))["outlook"], "faster")

    def test_a_division_weighs_by_what_bounds_the_loop(self):
        for body, weight in (WORK, "light"), ("add.f32 f, f, h;\n", "heavy"):
            data = self.compare_texts(HEAD + kernel(loop(body)), HEAD + kernel(loop(body + DIVIDE)))
            self.assertEqual(weights(data), {("precise-division", "b"): weight})

    def test_other_edits_that_move_the_ratios_are_quiet(self):
        other_array = ("ld.param.u64 e, [size]; mad.wide.s32 e, i, 4, e;\n"
                       "mad.wide.s32 e, j, 4096, e; ld.global.f32 h, [e];\n")
        for a, b in [(WORK + LONG * 2, WORK + LONG), (WORK + LONG, other_array + WORK + LONG),
                     (WORK + BARRIER, BARRIER + WORK + BARRIER)]:
            with self.subTest(b[:80]):
                self.assertEqual(self.charged(kernel(loop(a)), kernel(loop(b))), [])

    def test_the_warps_that_one_stage_makes_room_for_do_not_make_up_for_it(self):
        paths = []
        for path, shared in zip(timed("tr_linear_stages1"), (131072, 32768)):
            paths.append(self.write(path.name, path.read_text()))
            self.write(f"{path.stem}.json", json.dumps({"num_warps": 8, "shared": shared}))
        self.assertEqual(weights(report(*paths)), {("lost-pipelining", "b"): "heavy",
                                                   ("occupancy", "a"): "light"})

    def test_a_second_pass_must_read_the_same_data_again(self):
        def sweep(counter, step=4096):
            return "mov.u64 e, a;\n" + loop(
                f"ld.global.f32 m, [e]; add.f32 f, f, m; add.s64 e, e, {step};\n", counter=counter)

        def side(*parts):
            return "".join(parts) + "st.global.f32 [a], f;"

        once = side(sweep("j").replace("add.f32 f, f, m;", "add.f32 f, f, m; max.f32 h, h, m;"))
        either = ("setp.gt.s32 q, n, 9; @q bra SKIP;\n", sweep("j"),
                  "SKIP: @!q bra DONE;\n", sweep("k"), "DONE:\n")
        for parts, expected in [((sweep("j"), sweep("k")), ["less-reuse"]),
                                ((sweep("j"), sweep("k", 8192)), []), (either, [])]:
            self.assertEqual(self.gains(once, side(*parts)), expected)
        unrolled = "".join(f"ld.global.f32 m, [a+{4096 * i}]; add.f32 f, f, m;\n"
                           for i in range(32))
        self.assertNotIn("less-reuse", self.gains(side(unrolled * 2), side(sweep("j"), sweep("k"))))

    def test_two_targets_are_weighed_on_one_gpu(self):
        text = timed("tr_linear_stages1")[0].read_text()
        data = self.compare_texts(text, text.replace("sm_90a", "sm_100a").replace("0x10", "16"))
        self.assertEqual((data["hazards"], data["outlook"]), ([], "unknown"))

    def test_a_fence_counts_in_the_loop_alone(self):
        self.assertEqual(self.gains(loop(WORK) + FENCE, loop(WORK + FENCE)),
                         ["more-synchronisation"])
        self.assertEqual(self.gains(loop(WORK), loop(WORK) + FENCE), [])

    def test_occupancy_that_buys_something_is_light_and_needs_no_fix(self):
        large = kernel(".shared .b8 stage[48000]; st.shared.f32 [stage], f;\n" + loop(WORK + LONG))
        data = self.compare_texts(HEAD + kernel(loop(WORK)), HEAD + large, "--block", "64")
        (row,) = data["hazards"]
        self.assertEqual((row["id"], row["weight"]), ("occupancy", "light"))
        self.assertIn("in return it does more with each byte", row["evidence"][0])
        self.assertIn("None is called for", row["fix"])
        self.assertNotIn("occupancy", data["summary"])


class Addresses(Case):
    def test_a_remainder_loop_hides_nothing(self):
        def split(stride):
            return ("sub.s32 k, n, t; shr.u32 k, k, 5; and.b32 k, k, 3; mov.u32 x, i;\n"
                    "setp.eq.s32 q, k, 0; @q bra MAIN;\nREST: add.s32 x, x, 4096; add.s32 k, k, -1;"
                    "setp.ne.s32 q, k, 0; @q bra REST;\nMAIN:\n"
                    + loop(f"mad.wide.s32 d, x, {stride}, g; ld.global.f32 f, [d];"
                           "add.s32 x, x, 4096;\n"))
        self.assertEqual(self.gains(split(4), split(128)), ["strided-access"])

    def test_a_row_for_each_thread_of_a_sparse_matrix(self):
        def rows(row, lane, step):
            return (f"mad.wide.s32 e, {row}, 4, g; ld.global.u32 x, [e]; add.s32 x, x, {lane};\n"
                    + loop(f"mad.wide.s32 d, x, 4, g; ld.global.f32 f, [d]; "
                           f"add.s32 x, x, {step};\n"))
        self.assertEqual(self.gains(rows("b", "t", 32), rows("i", 0, 1)), ["strided-access"])

    def test_atomics_that_leave_shared_memory(self):
        index = "ld.global.u32 x, [a]; add.s64 a, a, 4096; and.b32 x, x, 255;\n"
        private = index + "shl.b32 s, x, 2; red.shared.add.u32 [s], 1;\n"
        common = index + "mad.wide.u32 d, x, 4, g; red.global.add.u32 [d], 1;\n"
        self.assertEqual(self.gains(loop(private), loop(common)), ["contended-atomic"])
        self.assertEqual(self.gains(loop(index), loop(common)), [])

    def test_a_vector_of_pairs_leaves_no_gaps(self):
        update = "mad.wide.s32 d, i, {}, g; red.global.add.noftz.v4.bf16x2 [d], {{x, x, x, x}};\n"
        self.assertEqual(self.gains(WORK, update.format(16)), [])
        self.assertEqual(self.gains(update.format(16), update.format(64)), ["strided-access"])

    def test_bare_instructions(self):
        for start in "", "ld.param.u64 %rd1, [p];\n":
            a, b = (f"{start}mov.u32 %r1, %tid.x;\nmul.wide.u32 %rd2, %r1, {stride};\n"
                    "add.s64 %rd3, %rd1, %rd2;\nld.global.f32 %f1, [%rd3];\n"
                    "red.global.add.f32 [%rd4], %f1;\n" for stride in (4, 128))
            self.assertEqual(list(weights(self.compare_texts(a, b))), [("strided-access", "b")])


class Advice(Case):
    def test_it_names_no_function_that_the_kernel_uses(self):
        for used, hazard, name in [("shfl.sync.down.b32 x, x, 1, 31, -1;\n", ATOMIC, "__shfl"),
                                   ("rsqrt.approx.f32 h, h;\n", DIVIDE, "rsqrtf")]:
            (plain,), (knowing,) = (self.rows(kernel(start + load(4)),
                                              kernel(start + load(4) + hazard))
                                    for start in ("", used))
            self.assertIn(name, plain["fix"])
            self.assertNotIn(name, knowing["fix"])

    def test_a_cause_that_is_a_heavy_hazard_has_its_fix_once(self):
        for paths in pair("causes/double-precision"), timed("cu_paths_precise"):
            self.assertEqual(run("--format", "text", *paths).stdout.count(b"\nFix: "), 1)

    def test_each_sample_is_slower(self):
        for id in "lost-pipelining", "less-reuse", "more-synchronisation":
            self.assertEqual(weights(report(*pair(f"hazards/{id}"))), {(id, "b"): "heavy"})
