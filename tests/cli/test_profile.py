"""`ptxdiff profile`: routines, settings and advice."""
import re
from collections import Counter, defaultdict

from reports import COMPILED, CUSTOM, HEAD, SDK, InFolder, function, pair, report, sites

HARD_PLACES = {
    "one_argument": {"sinf": 1, "cosf": 1},
    "constant_arguments": {"powf": 2},
    "in_a_row": {"log": 1, "log1p": 1},
    "hoisted": {"expf": 1, "logf": 1},
    "amid_arithmetic": {"powf": 1},
    "overloaded": {"cosf": 1},
}


def sites_by_function(path, *forms):
    found = defaultdict(Counter)
    for site in report("profile", "--top", "all", path)["sites"]:
        if site["form"] in forms:
            found[site["function"]][site["routine"]] += 1
    return found


class Routines(InFolder):
    def test_every_routine_is_found_and_nothing_else(self):
        path = COMPILED / "every_routine.ptx"
        kernels = set(re.findall(r"\.entry (\w+)", path.read_text())) - {"uses_exp2f"}
        self.assertEqual(len(kernels), 67)
        self.assertEqual(
            sites_by_function(path, "inlined"),
            {kernel: {kernel.removeprefix("uses_"): 1} for kernel in kernels},
        )

    def test_a_site_holds_all_of_its_routine(self):
        data = report("profile", "--top", "all", COMPILED / "every_routine.ptx")
        totals = {row["name"]: row["instructions"] for row in data["functions"]}
        for site in data["sites"]:
            if site["form"] == "inlined":  # the kernel adds parameters, a store and a return
                self.assertLessEqual(totals[site["function"]] - site["instructions"], 12, site)

    def test_hard_places_with_or_without_comments(self):
        for release in "10.1", "11.8", "13.4":
            path = COMPILED / f"hard_places_{release}.ptx"
            bare = self.write("bare.ptx", re.sub(r"//.*|\t", " ", path.read_text()))
            for file in path, bare:
                self.assertEqual(sites_by_function(file, "inlined"), HARD_PLACES, release)

    def test_a_site_leaves_its_callers_code_alone(self):
        for release in "10.1", "11.8", "13.4":
            data = report("profile", "--function", "amid", COMPILED / f"hard_places_{release}.ptx")
            own = data["instructions"] - data["libdevice"]["powf"]["instructions"]
            self.assertTrue(26 <= own <= 36, (release, own))
            self.assertEqual(list(data["fast_forms"]), ["expf"])

    def test_a_debug_build_calls_them(self):
        path = COMPILED / "hard_places_debug.ptx"
        self.assertEqual(sites_by_function(path, "called"), HARD_PLACES)
        self.assertGreater(report("profile", path)["libdevice"]["powf"]["helper_bytes"], 2000)

    def test_fast_forms_are_named_but_are_no_libdevice(self):
        data = report("profile", COMPILED / "hard_places_fast.ptx")
        self.assertEqual(sites(data), {"log": 1, "log1p": 1})
        self.assertEqual(
            {name: (row["sites"], row["instructions"]) for name, row in data["fast_forms"].items()},
            {"sinf": (1, 1), "cosf": (2, 2), "expf": (2, 4), "logf": (1, 2), "powf": (3, 9)},
        )

    def test_a_site_has_its_lines(self):
        path = COMPILED / "precise_lines.ptx"
        site = next(s for s in report("profile", path)["sites"] if s["routine"] == "sinf")
        self.assertEqual(site["source"], "changes.cu:16")
        first, last = site["lines"]
        self.assertIn("0f3F22F983", "".join(path.read_text().splitlines()[first - 1 : last]))

    def test_a_helper_alone_cannot_tell_sin_from_cos(self):
        path = self.write(
            "k.ptx", HEAD + function("k", "call __internal_trig_reduction_slowpathd;")
        )
        (site,) = report("profile", path)["sites"]
        self.assertEqual((site["routine"], site["or"]), ("sin", "cos"))

    def test_madc_is_traced_to_its_routine(self):
        self.assertEqual(
            report("profile", CUSTOM)["madc_hi"], {"count": 2, "from": {"sinf": 1, "cosf": 1}}
        )
        own = self.write("k.ptx", HEAD + function("k", "madc.hi.u32 %r1, %r2, %r3, 0;"))
        self.assertEqual(report("profile", own)["madc_hi"]["from"], {"own code": 1})


class Contents(InFolder):
    def test_settings(self):
        fast, precise = (report("profile", path)["build"] for path in (SDK, CUSTOM))
        self.assertEqual(
            (fast["producer"], fast["toolkit"], fast["fast_math"]), ("nvvm", "10.1", True)
        )
        self.assertIs(precise["fast_math"], False)
        self.assertRegex(precise["evidence"]["fast_math"], r"full-precision \w+ at line \d+")
        self.assertIs(report("profile", pair("causes/no-fma")[1])["build"]["fmad"], False)

    def test_integer_code_cannot_tell_fast_math(self):
        path = self.write("k.ptx", HEAD + function("k", "add.s32 %r1, %r1, 1;"))
        self.assertIsNone(report("profile", path)["build"]["fast_math"])

    def test_approximations_inside_routines_are_not_counted(self):
        path = COMPILED / "hard_places_10.1.ptx"
        self.assertGreater(path.read_text().count("ex2.approx"), 5)
        self.assertEqual(report("profile", path)["math"]["approx"], {"ex2": 1})  # from __expf

    def test_declared_resources(self):
        path = self.write(
            "k.ptx",
            HEAD
            + ".const .f64 c[3];\n"
            + function("k", ".shared .v2 .f32 s[4];\n.local .b8 l[5];"),
        )
        self.assertEqual(
            report("profile", path)["declared"],
            {"registers": 2016, "shared_bytes": 32, "local_bytes": 5, "const_bytes": 24},
        )

    def test_the_future_is_accepted_and_reported(self):
        data = report(
            "profile",
            self.write(
                "k.ptx", ".version 12.1\n.target sm_200\n" + function("k", "teleport.b32 %r1, %r2;")
            ),
        )
        self.assertEqual(data["unknown_opcodes"], {"teleport": 1})
        self.assertRegex(" ".join(data["notes"]), "12.1.*sm_200")

    def test_the_forecast_is_close_to_the_real_fast_build(self):
        for precise, fast in (CUSTOM, SDK), (COMPILED / "precise.ptx", COMPILED / "fast.ptx"):
            data = report("profile", precise)
            advice, size = data["advice"][0], fast.stat().st_size
            self.assertEqual(advice["id"], "precise-math")
            self.assertAlmostEqual(data["bytes"] - advice["saves_bytes"], size, delta=size / 10)
        self.assertEqual(report("profile", SDK)["advice"], [])

    def test_advice_says_what_fast_math_leaves(self):
        advice = report("profile", COMPILED / "hard_places_11.8.ptx")["advice"][0]
        self.assertIn("1 log, 1 log1p (double)", advice["leaves"])

    def test_function_narrows_it(self):
        data = report("profile", "--function", "hoist", COMPILED / "hard_places_11.8.ptx")
        self.assertEqual(sites(data), HARD_PLACES["hoisted"])
        self.assertEqual([row["bytes"] for row in data["functions"]], [data["bytes"]])
