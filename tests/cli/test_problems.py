"""Races, divergent barriers and bad addresses, in `check` and in comparisons."""
import html
import json
import re
import unittest

import reports
from reports import InFolder, report

COMMIT = reports.pair("commit")
SYNC, WARP_SYNC = "bar.sync 0;", "bar.warp.sync -1;"
# `own` is the address of s[t], `v` is x[t], and `base` is that of s[0].
START = """
.reg .pred p, q; .reg .b32 t, u, n, i, j, a, own, base, w<4>; .reg .f32 v, f; .reg .b64 x, at;
mov.u32 t, %tid.x; ld.param.u32 n, [n_]; ld.param.u64 at, [x_]; cvta.to.global.u64 x, at;
mul.wide.u32 at, t, 4; add.s64 at, x, at; ld.global.f32 v, [at];
mov.u32 base, s; mad.lo.u32 own, t, 4, base;
"""
WRITE, USE = "st.shared.f32 [own], v;", "st.global.f32 [at], f;"


def kernel(body, name="k", array=".shared .align 16 .b8 s[1024];", attributes=""):
    lines = body.replace("; ", ";\n")
    return (f".entry {name}(.param .u64 x_, .param .u32 n_) {attributes}\n"
            f"{{\n{array}\n{START}\n{lines}\nret;\n}}\n")


def module(*parts, target="sm_80"):
    return f".version 8.0\n.target {target}\n.address_size 64\n" + "".join(parts)


def read(index, space="shared"):
    """`index` is an instruction that sets j."""
    return f"{index}; mad.lo.u32 a, j, 4, base; ld.{space}.f32 f, [a]; {USE} "


MIRROR, NEIGHBOUR = read("sub.u32 j, 255, t"), read("xor.b32 j, t, 1")
OTHER_WARP = read("xor.b32 j, t, 32")


def loop(body, bound="n"):
    return f"mov.u32 i, 0; L: {body} add.u32 i, i, 1; setp.lt.u32 q, i, {bound}; @q bra L; "


class Witnessed(unittest.TestCase):
    def check(self, text, *options):
        done = reports.run("check", "-", "--no-ptxas", "--format", "json", *options,
                           input=text.encode())
        data = json.loads(done.stdout)
        data["problems"] = [problem for problem in data["problems"] if "witness" in problem]
        return data

    def problems(self, body, block="256", target="sm_80", before="", **keys):
        options = ["--block", block] if block else []
        return self.check(module(before, kernel(body, **keys), target=target), *options)["problems"]

    def assert_finds(self, wanted, body, **keys):
        found = self.problems(body, **keys)
        self.assertEqual([problem["id"] for problem in found], [wanted])
        return found[0]

    def assert_race(self, body, **keys):
        return self.assert_finds("data-race", body, **keys)

    def assert_quiet(self, body, **keys):
        self.assertEqual(self.problems(body, **keys), [])

    def assert_needs(self, order, body, **keys):
        """The body races unless `order` stands in place of its {}."""
        self.assert_quiet(body.replace("{}", order), **keys)
        return self.assert_race(body.replace("{}", ""), **keys)


class Races(Witnessed):
    def test_the_witness_names_both_threads_their_lines_and_the_byte(self):
        text = module(kernel(WRITE + " " + MIRROR))
        [problem] = self.check(text, "--block", "256")["problems"]
        witness = problem["witness"]
        self.assertEqual((problem["severity"], witness["array"], witness["offset"]),
                         ("error", "s", 1020))
        self.assertEqual([(t["thread"], t["does"], text.split("\n")[t["line"] - 1][:9])
                          for t in witness["threads"]],
                         [("255", "writes", "st.shared"), ("0", "reads", "ld.shared")])

    def test_what_rests_on_an_argument_is_a_warning_that_says_so(self):
        problem = self.assert_needs(SYNC, loop(f"{WRITE} {SYNC} {MIRROR} {{}} "))
        self.assertEqual((problem["severity"], problem["assumes"]),
                         ("warning", "`param_1` is 4,096"))
        self.assertIn("In the next iteration", problem["message"])

    def test_the_last_iteration_meets_the_code_after_the_loop(self):
        tiles = f"mov.u32 i, 0; L: {SYNC} {WRITE} {SYNC} {MIRROR} add.u32 i, i, 32; "
        self.assert_needs(SYNC, tiles + f"setp.lt.u32 q, i, n; @q bra L; {{}} {WRITE}")

    def test_two_buffers_need_one_barrier(self):
        turn = "and.b32 u, i, MASK; shl.b32 u, u, 9; add.u32 a, own, u; st.shared.f32 [a], v; "
        body = loop(f"{turn} {SYNC} xor.b32 a, a, 128; ld.shared.f32 f, [a]; {USE} ")
        self.assert_quiet(body.replace("MASK", "1"), block="128")
        self.assert_race(body.replace("MASK", "0"), block="128")

    def test_a_warps_barrier_orders_only_its_lanes(self):
        self.assert_needs(WARP_SYNC, f"{WRITE} {{}} {NEIGHBOUR}")
        self.assert_race(f"{WRITE} {WARP_SYNC} {OTHER_WARP}")

    def test_lanes_may_meet_from_the_two_arms_of_a_branch(self):
        self.assert_needs(WARP_SYNC, "and.b32 u, t, 1; setp.eq.u32 p, u, 0; @p bra W; "
                                     f"{{}} {NEIGHBOUR} ret; W: {WRITE} {{}}")

    def test_a_shuffle_orders_the_lanes(self):
        self.assert_needs("shfl.sync.bfly.b32 u, t, 1, 31, -1;", f"{WRITE} {{}} {NEIGHBOUR}")

    def test_old_targets_keep_a_warp_in_step(self):
        body = f"st.volatile.shared.f32 [own], v; {read('xor.b32 j, t, 1', 'volatile.shared')}"
        self.assert_quiet(body, target="sm_60")
        self.assertIn("volatile", self.assert_race(body)["message"])
        self.assert_race(f"{WRITE} {OTHER_WARP}", target="sm_60")

    def test_a_warp_has_loaded_before_it_stores(self):
        self.assert_quiet(f"{NEIGHBOUR} {WRITE}")
        self.assert_race(f"{OTHER_WARP} {WRITE}")

    def test_a_named_barrier_orders_only_the_warps_that_name_it(self):
        body = f"{WRITE} shr.u32 u, t, 6; add.u32 u, u, 1; bar.sync u, 64; "
        self.assert_quiet(body + OTHER_WARP)
        self.assert_race(body + read("xor.b32 j, t, 64"))

    def test_a_producer_hands_over_by_arriving(self):
        body = (f"setp.lt.u32 p, t, 32; @p bra P; bar.sync 1, 64; {OTHER_WARP} ret; "
                "P: FIRST SECOND")
        arrive = "bar.arrive 1, 64;"
        for first, second, count in (WRITE, arrive, 0), (arrive, WRITE, 1):
            found = self.problems(body.replace("FIRST", first).replace("SECOND", second), "64")
            self.assertEqual(len(found), count)

    def test_writers_of_one_value_do_not_race(self):
        self.assert_quiet(f"st.shared.u32 [s], n; ld.shared.f32 f, [s]; {USE}")
        self.assert_quiet("ld.global.f32 f, [x]; st.shared.f32 [s], f;")
        self.assertIn("different values", self.assert_race("st.shared.f32 [s], v;")["message"])

    def test_a_butterfly_gives_all_lanes_one_sum(self):
        steps = [f"shfl.sync.bfly.b32 f, v, {by}, 31, -1; add.f32 v, v, f; "
                 for by in (16, 8, 4, 2, 1)]
        store = "shr.u32 j, t, 5; mad.lo.u32 a, j, 4, base; st.shared.f32 [a], v;"
        self.assert_quiet("".join(steps) + store)
        self.assert_race("".join(steps).replace("bfly", "down") + store)

    def test_atomics_race_only_with_plain_accesses(self):
        self.assert_needs(SYNC, f"red.shared.add.u32 [s], 1; {{}} ld.shared.f32 f, [s]; {USE}")

    def test_bytes_of_one_word_are_apart(self):
        self.assert_quiet("add.u32 a, base, t; st.shared.u8 [a], t;")
        self.assert_race(f"add.u32 a, base, t; st.shared.u8 [a], t; ld.shared.f32 f, [s]; {USE}")

    def test_an_element_that_nothing_reads_is_no_access(self):
        body = ("mad.lo.u32 a, t, 8, base; st.shared.u32 [a+4], t; xor.b32 a, a, 256; "
                "ld.shared.v2.u32 {w0, w1}, [a]; st.global.u32 [at], USED;")
        self.assert_quiet(body.replace("USED", "w0"), block="64")
        self.assert_race(body.replace("USED", "w1"), block="64")

    def test_dynamic_arrays_share_their_start(self):
        both = ".extern .shared .align 16 .b8 s[]; .extern .shared .align 16 .b8 other[];\n"
        self.assert_needs(SYNC, f"{WRITE} {{}} ld.shared.f32 f, [other+128]; {USE}",
                          before=both, array="")

    def test_a_copy_needs_its_wait_and_then_a_barrier(self):
        copy = "cp.async.ca.shared.global [own], [at], 4; cp.async.commit_group; "
        problem = self.assert_needs("cp.async.wait_group 0;", f"{copy} {{}} {SYNC} {MIRROR}")
        self.assertIn("cp.async.wait_group", problem["fix"])
        self.assert_needs(SYNC, f"{copy} cp.async.wait_all; {{}} {MIRROR}")
        self.assert_race(f"{copy} cp.async.wait_group 1; {SYNC} {MIRROR}")

    def test_a_stored_tile_covers_its_rows(self):
        store = ("setp.ge.u32 p, t, 32; @p bra R; "
                 "wmma.store.d.sync.aligned.row.m16n16k16.shared.f32 "
                 "[base], {v,v,v,v,v,v,v,v}, 16; R: ")
        self.assert_needs(SYNC, f"{store} {{}} ld.shared.f32 f, [s+1020]; {USE}")

    def test_calls_are_followed(self):
        helper = (".func put(.param .b32 to) { .reg .b32 r<2>; ld.param.u32 r0, [to];\n"
                  "mov.u32 r1, %tid.x; st.shared.u32 [r0], r1; WAIT ret; }\n")
        body = f"{{ .param .b32 arg; st.param.b32 [arg], own; call put, (arg); }} {MIRROR}"
        self.assert_race(body, before=helper.replace("WAIT", ""))
        self.assert_quiet(body, before=helper.replace("WAIT", SYNC))

    def test_what_is_not_modelled_stays_quiet(self):
        spin = "W: ld.volatile.shared.u32 u, [s]; setp.eq.u32 p, u, n; @!p bra W;"
        for order in ("barrier.cluster.arrive; barrier.cluster.wait;", "call elsewhere;",
                      "mbarrier.arrive.shared.b64 at, [s];", spin):
            with self.subTest(order):
                self.assert_needs(order, "st.shared.f32 [own+8], v; {} " + read("add.u32 j, t, 3"),
                                  block="128", before=".extern .func elsewhere();\n")

    def test_addresses_from_data_or_arguments_give_no_witness(self):
        self.assert_quiet("ld.global.u32 j, [at]; mad.lo.u32 a, j, 4, base; st.shared.f32 [a], v;")
        self.assert_quiet(f"{WRITE} {read('add.u32 j, t, n')}")

    def test_data_may_choose_one_writer(self):
        body = "setp.TEST.f32 p, v, 0f3F800000; @!p bra E; st.shared.u32 [s], t; E: "
        self.assert_quiet(body.replace("TEST", "gt"))
        self.assert_quiet(body.replace("TEST", "eq") + f"ld.shared.f32 f, [s]; {USE}")
        problem = self.assert_race(body.replace("TEST", "gt") + f"ld.shared.f32 f, [s]; {USE}")
        self.assertEqual(problem["assumes"], "the data leads there")

    def test_tests_of_one_argument_agree(self):
        self.assert_quiet(f"setp.gt.u32 p, n, 100; @p {WRITE} "
                          f"setp.le.u32 q, n, 50; @!q ret; {MIRROR}")

    def test_a_flag_takes_the_value_that_the_code_asks_for(self):
        problem = self.assert_race(f"setp.ne.u32 p, n, 7; @p ret; {WRITE} {MIRROR}")
        self.assertEqual(problem["assumes"], "`param_1` is 7")
        self.assert_race("setp.ne.u32 p, n, 7; @p ret; st.shared.u32 [s], t;")

    def test_an_argument_is_the_same_through_its_address(self):
        body = f"mov.b64 x, n_; ld.param.u32 u, [x]; {WRITE} setp.TEST.u32 p, u, n; @p ret; "
        body += MIRROR
        self.assert_race(body.replace("TEST", "ne"))
        self.assert_quiet(body.replace("TEST", "eq"))

    def test_arguments_that_fail_an_assert_are_no_witness(self):
        self.assert_quiet(f"setp.lt.u32 p, n, 2; {WRITE} @p {SYNC} {MIRROR} @!p trap;")

    def test_an_argument_may_keep_two_arrays_apart(self):
        self.assert_quiet(f"setp.ge.u32 p, t, n; @p ret; {WRITE} st.shared.u32 [own+256], t;",
                          block="128")


class UnknownShapes(Witnessed):
    def test_a_read_shows_its_writer_to_exist(self):
        problem = self.assert_race(f"{WRITE} {MIRROR}", block=None)
        self.assertEqual((problem["severity"], problem["assumes"]),
                         ("warning", "a block has 256 threads"))

    def test_a_kernel_for_one_warp_is_not_given_more(self):
        body = f"and.b32 j, t, 31; mad.lo.u32 a, j, 4, base; st.shared.f32 [a], v; {WARP_SYNC} "
        self.assert_quiet(body + read("xor.b32 j, j, 1"), block=None)
        self.assert_race(body + read("xor.b32 j, j, 1"))

    def test_an_element_for_each_warp_shows_several(self):
        self.assert_needs(SYNC, "and.b32 u, t, 31; setp.eq.u32 p, u, 0; shr.u32 j, t, 5; "
                                f"mad.lo.u32 a, j, 4, base; @p st.shared.f32 [a], v; "
                                f"{WARP_SYNC} {{}} ld.shared.f32 f, [s]; {USE}", block=None)

    def test_rows_take_the_width_of_the_tile(self):
        tile = ("mov.u32 u, %tid.y; mad.lo.u32 a, u, 64, own; mad.lo.u32 i, u, 16, t; "
                "st.shared.u32 [a], i; {} " + read("mad.lo.u32 j, t, 16, u"))
        problem = self.assert_needs(SYNC, tile, block=None)
        self.assertIn(problem["witness"]["block"], ("8x8", "16x16"))

    def test_only_the_first_thread_is_known_to_overrun(self):
        self.assert_quiet(f"{WRITE} {SYNC} {read('add.u32 j, t, 1')}", block=None)
        self.assert_finds("out-of-bounds", read("sub.u32 j, t, 1"), block=None)

    def test_a_required_shape_is_no_assumption(self):
        problem = self.assert_race(f"{WRITE} {MIRROR}", block=None, attributes=".reqntid 256")
        self.assertEqual(problem["severity"], "error")


class Barriers(Witnessed):
    def test_threads_that_go_past_to_another(self):
        problem = self.assert_finds("divergent-barrier",
                                    f"setp.ge.u32 p, t, 64; @p bra E; {SYNC} E: {SYNC}")
        self.assertEqual([(t["thread"], t["does"]) for t in problem["witness"]["threads"]],
                         [("0", "waits"), ("64", "waits")])
        self.assertEqual(problem["severity"], "error")

    def test_threads_that_go_past_to_work_and_leave(self):
        problem = self.assert_finds("divergent-barrier",
                                    f"setp.ge.u32 p, t, 64; @p bra E; {SYNC} E: {WRITE}")
        self.assertEqual(problem["severity"], "warning")

    def test_threads_that_have_left_hold_up_nobody(self):
        self.assert_quiet(f"setp.ge.u32 p, t, 48; @p ret; {WRITE} {SYNC} {NEIGHBOUR}")

    def test_only_whole_warps_may_meet_from_two_arms(self):
        body = f"setp.ge.u32 p, t, SPLIT; @p bra B; {SYNC} bra E; B: {SYNC} E: {WRITE}"
        self.assert_quiet(body.replace("SPLIT", "64"))
        self.assert_finds("divergent-barrier", body.replace("SPLIT", "48"))

    def test_a_loop_that_some_threads_leave_early(self):
        self.assert_finds("divergent-barrier",
                          f"mov.u32 i, t; L: {SYNC} add.u32 i, i, 256; setp.lt.u32 p, i, 300; "
                          f"@p bra L; {SYNC}")

    def test_a_threads_own_data_may_not_decide(self):
        body = f"ld.global.u32 u, [FROM]; setp.eq.u32 p, u, 0; @p bra E; {SYNC} E: {WRITE}"
        self.assert_finds("divergent-barrier", body.replace("FROM", "at"))
        self.assert_quiet(body.replace("FROM", "x"))


class Addresses(Witnessed):
    def test_an_index_past_the_end(self):
        problem = self.assert_finds("out-of-bounds", read("add.u32 j, t, 1"))
        self.assertEqual((problem["witness"]["threads"][0]["thread"], problem["witness"]["offset"]),
                         ("255", 1024))

    def test_local_and_constant_arrays(self):
        for space in "local", "const":
            with self.subTest(space):
                declared = f".{space} .align 4 .b8 s[64];\n"
                keys = {"array": "", "array" if space == "local" else "before": declared}
                self.assert_finds("out-of-bounds", read("and.b32 j, t, 31", space), **keys)
                self.assert_quiet(read("and.b32 j, t, 15", space), **keys)

    def test_an_argument_may_bound_the_index(self):
        self.assert_quiet(f"setp.ge.u32 p, t, n; @p ret; {WRITE}", block="512")

    def test_the_end_of_the_grid_bounds_no_index(self):
        self.assert_finds("out-of-bounds", "mov.u32 u, %ctaid.x; mad.lo.u32 u, u, 512, t; "
                                           f"setp.ge.u32 p, u, n; @p ret; {WRITE}", block="512")

    def test_a_vector_off_its_width(self):
        body = "mad.lo.u32 a, t, ROW, base; st.shared.v4.u32 [a], {t, t, t, t};"
        self.assert_finds("misaligned-access", body.replace("ROW", "20"), block="32")
        self.assert_quiet(body.replace("ROW", "32"), block="32")


class Limits(Witnessed):
    def test_a_kernel_that_was_not_covered_is_counted(self):
        unknown = "ld.global.u32 j, [at]; mad.lo.u32 a, j, 4, base; st.shared.f32 [a], v;"
        self.assertEqual(self.check(module(kernel(unknown), kernel(WRITE, "other")))["notes"][0],
                         "The search for races and bad addresses covered only part of 1 kernel.")

    def test_endless_code_ends(self):
        nest = "".join(f"mov.u32 w{i}, 0; N{i}: " for i in range(4)) + f"{WRITE} {SYNC} " + "".join(
            f"add.u32 w{i}, w{i}, 1; setp.lt.u32 p, w{i}, 250; @p bra N{i}; " for i in (3, 2, 1, 0))
        recursive = ".func again() { bar.sync 0; call again; ret; }\n"
        for body in nest, f"L: {WRITE} bra L;", "call again;", "bar.sync 1, 512;":
            with self.subTest(body):
                self.assert_quiet(body, before=recursive)

    def test_malformed_accesses_are_passed_over(self):
        self.assert_race("st.shared.u8 [s], {t, t, t}; st.shared.u32 [s]; "
                         "cp.async.ca.shared.global [own]; ldmatrix.m8n8; shfl.sync.up.b32; "
                         "wmma.store.d.m16n16k16.shared [own];"
                         + f" {WRITE} {MIRROR}")


SOUND, RACY = f"{WRITE} {SYNC} {MIRROR}", f"{WRITE} {MIRROR}"


class Comparisons(InFolder):
    def compare(self, a, b, *options, **keys):
        return self.compare_texts(module(*a), module(*b), *options, **keys)

    def test_a_new_race_leads_with_the_barrier_that_went(self):
        data = report(*COMMIT)
        self.assertEqual([(p["id"], p["side"], p["function"]) for p in data["problems"]],
                         [("data-race", "b", "smooth")])
        self.assertRegex(data["summary"], r"^Data race in smooth: .*`tile` \(smooth.cu:12\).*"
                                          r"between them is gone \(smooth.cu:18 in A\)")

    def test_a_fix_is_told_and_passes_the_gate(self):
        data = report(*reversed(COMMIT), "--deny", "data-race")
        self.assertEqual([p["side"] for p in data["problems"]], ["a"])
        self.assertTrue(data["summary"].startswith("a.ptx fixes a data race in smooth"))

    def test_each_gate_takes_its_own_problem(self):
        failed = report(*COMMIT, "--deny", "data-race", status=1)["failed_gates"]
        self.assertEqual(failed[0]["reason"], "b.ptx gains the problem data-race in smooth")
        report(*COMMIT, "--deny", "divergent-barrier,out-of-bounds,misaligned-access")

    def test_a_race_that_is_no_longer_seen_is_not_called_fixed(self):
        hidden = f"{WRITE} ld.global.u32 j, [at]; {read('add.u32 j, j, 1')}"
        summary = self.compare([kernel(RACY)], [kernel(hidden)])["summary"]
        self.assertIn("whether b.ptx still does could not be told", summary)

    def test_an_overrun_is_not_fixed_by_losing_the_shape(self):
        overrun = read("add.u32 j, t, 1")
        data = self.compare([kernel(overrun, attributes=".reqntid 256")], [kernel(overrun)])
        self.assertIn("whether b.ptx still does could not be told", data["summary"])

    def test_an_old_race_is_no_news_even_under_another_name(self):
        edited = kernel(RACY + "st.global.u32 [x], n;")
        for b in edited, re.sub(r"\bs\b", "tile", edited):
            self.assertEqual(self.compare([kernel(RACY)], [b])["problems"], [])

    def test_a_new_kernel_counts_and_one_that_went_does_not(self):
        old, new = kernel("st.global.u32 [x], n;"), kernel(RACY, "added")
        self.assertEqual(len(self.compare([old], [old, new])["problems"]), 1)
        self.assertEqual(self.compare([old, new], [old])["problems"], [])

    def test_another_target_is_searched_too(self):
        data = self.compare_texts(module(kernel(SOUND)), module(kernel(RACY), target="sm_90"))
        self.assertEqual([p["side"] for p in data["problems"]], ["b"])

    def test_instances_share_a_row(self):
        a, b = ([kernel(body, f"_Z1kILi{i}EEvPfi") for i in range(3)] for body in (SOUND, RACY))
        data = self.compare(a, b)
        self.assertEqual([p["instances"] for p in data["problems"]], [3])
        self.assertIn("and 2 other instances", data["summary"])

    def test_folders_name_the_file(self):
        for side, body in ("a", SOUND), ("b", RACY):
            self.write(f"{side}/sub/k.ptx", module(kernel(body)))
        data = report(self.folder / "a", self.folder / "b")
        self.assertEqual([p["file"] for p in data["problems"]], ["sub/k.ptx"])

    def test_the_page_draws_the_race_and_keeps_text_as_text(self):
        sides = [self.write(path.name, path.read_text().replace("smooth.cu", "<b>.cu"))
                 for path in COMMIT]
        page = reports.run("--format", "html", *sides).stdout.decode()
        [drawing] = re.findall(r"<figure class=race>.*?</figure>", page)
        for label in "thread 0", "thread 32", "tile", "barrier, <b>.cu:13", "<b>.cu:18 in A":
            self.assertIn(label, html.unescape(drawing))
        self.assertNotIn("<b>.cu", page)
