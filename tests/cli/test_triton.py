"""Triton's caches, and the files that lie beside its PTX."""
import hashlib
import json
import shutil

from reports import ROOT, InFolder, hazards, report, run

BUILT = ROOT / "tests/fixtures/triton"


def ptx_of(variant):
    return BUILT / variant / f"{variant.split('-')[0]}.ptx"


def settings(data):
    return {(row["name"], row.get("argument")): (row["a"], row["b"]) for row in data["settings"]}


def texts(data):
    return [row["text"] for row in data["changes"]]


class Settings(InFolder):
    def bare(self, variant):
        return self.write(f"{variant}.ptx", ptx_of(variant).read_text())

    def test_the_summary_leads_with_the_stages(self):
        data = report(ptx_of("gemm-4"), ptx_of("gemm-2"))
        self.assertTrue(data["summary"].startswith(
            "gemm: num_stages went from 4 to 2 (shared memory: 3,072 -> 1,024 bytes)."))
        self.assertEqual(settings(data), {("num_stages", None): ("4", "2"),
                                          ("shared_bytes", None): ("3072", "1024")})
        self.assertEqual([row["kind"] for row in data["changes"]], ["rewritten"])

    def test_a_gate_sees_through_the_one_row(self):
        report("--deny", "barrier", ptx_of("gemm-4"), ptx_of("gemm-2"), status=1)

    def test_an_edit_beside_a_setting_still_shows(self):
        data = report(ptx_of("gemm-4"), ptx_of("gemm-2-edited"))
        self.assertIn("0.5 -> 0.25", " ".join(texts(data)))
        self.assertIn("The IR differs too", " ".join(texts(data)))

    def test_the_tile(self):
        data = report(ptx_of("gemm-2"), ptx_of("gemm-tall"))
        self.assertEqual(settings(data)["tile", None], ("16x16x16", "32x16x16"))

    def test_lost_alignment_has_the_names_of_the_arguments(self):
        data = report(ptx_of("norm"), ptx_of("norm-unaligned"))
        self.assertIn("n and stride are no longer known to be multiples of 16", data["summary"])
        self.assertEqual(settings(data)["divisibility", "stride"], ("16", "1"))
        self.assertIn("scalar-access", hazards(data))
        self.assertIn("are now known", report(ptx_of("norm-unaligned"), ptx_of("norm"))["summary"])

    def test_another_dtype(self):
        self.assertIn("x and y went from *f32 to *f16",
                      report(ptx_of("norm"), ptx_of("norm-half"))["summary"])

    def test_bare_ptx_tells_its_warps_and_claims_no_stages(self):
        data = report(self.bare("norm"), self.bare("norm-warps"))
        self.assertTrue(data["summary"].startswith("norm: num_warps went from 4 to 2."))
        data = report(self.bare("gemm-4"), self.bare("gemm-2"))
        self.assertEqual(data["settings"], [])
        self.assertIn("leaves 0 groups of asynchronous copies in flight, was 4", data["summary"])
        self.assertNotIn("operand of cp", " ".join(texts(data)))

    def test_a_swizzle_is_triton_s_own_work(self):
        text = ptx_of("gemm-2").read_text()
        [row] = self.compare_texts(text, text.replace("xor.b32", "or.b32"))["changes"]
        self.assertIn("Triton lays tiles out in shared memory", row["text"])

    def test_one_side_without_files_gives_no_setting(self):
        self.assertEqual(report(ptx_of("gemm-4"), self.bare("gemm-2"))["settings"], [])

    def test_a_library_function_is_cited_where_it_was_called(self):
        data = report(self.bare("norm"), self.bare("norm-warps"))
        cited = {place for row in data["changes"] for place in row.get("source", [])}
        self.assertIn("kernels.py:25", cited)
        self.assertFalse([place for place in cited if "standard.py" in place])


class SideFiles(InFolder):
    def copy(self, variant, **keys):
        folder = shutil.copytree(BUILT / variant, self.folder / variant, dirs_exist_ok=True)
        ptx = folder / ptx_of(variant).name
        metadata = ptx.with_suffix(".json")
        metadata.write_text(json.dumps({**json.loads(metadata.read_text()), **keys}))
        return ptx

    def assert_distrusted(self, ptx, why):
        data = report("profile", ptx)
        self.assertEqual(list(data["config"]), ["num_warps"])
        self.assertIn(why, " ".join(data["notes"]))

    def test_a_tile_of_one_row_is_that_row(self):
        for file in ptx_of("norm").parent.iterdir():
            path = self.write(file.name, file.read_text().replace("<512x", "<1x512x", 1))
        self.assertEqual(report("profile", path.with_suffix(".ptx"))["config"]["tile"], "512")

    def test_a_profile_has_them(self):
        config = report("profile", ptx_of("norm-unaligned"))["config"]
        self.assertEqual((config["tile"], config["num_stages"]), ("512", "3"))
        self.assertEqual([(row["name"], row["divisibility"]) for row in config["arguments"]],
                         [("x", 16), ("y", 16), ("n", 1), ("stride", 1)])
        text = run("profile", "--format", "text", ptx_of("norm-unaligned"), text=True).stdout
        self.assertIn("multiple of 16: n and stride", " ".join(text.split()))

    def test_one_key_is_enough(self):
        ptx = self.copy("gemm-2")
        ptx.with_suffix(".json").write_text('{"num_warps": 1}')
        data = report("profile", ptx)
        self.assertNotIn("notes", data)
        self.assertNotIn("shared_bytes", data["config"])

    def test_dynamic_shared_memory_counts_for_occupancy(self):
        data = report(ptx_of("norm"), self.copy("norm-warps", shared=100_000))
        [row] = [row for row in data["hazards"] if row["id"] == "occupancy"]
        self.assertIn("100,000 bytes of shared memory", row["evidence"][0])

    def test_check_knows_what_a_block_may_have(self):
        report("check", "--no-ptxas", self.copy("gemm-2", shared=163 << 10))
        data = report("check", "--no-ptxas", self.copy("gemm-2", shared=164 << 10), status=1)
        [problem] = data["problems"]
        self.assertEqual(problem["id"], "resource-limit")
        self.assertIn("num_stages", problem["fix"])

    def test_a_setting_without_effect(self):
        data = report(ptx_of("norm"), self.copy("norm", num_stages=5))
        self.assertEqual(data["verdict"], "identical")
        self.assertIn("from 3 to 5, which leaves the code as it was", data["summary"])

    def test_the_options_of_a_loop(self):
        ir = self.copy("gemm-2", num_stages=4).with_suffix(".ttir")
        options = "\n    } {tt.num_stages = 2 : i32, tt.warp_specialize} loc("
        ir.write_text(ir.read_text().replace("\n    } loc(", options))
        data = report(ptx_of("gemm-4"), ir.with_suffix(".ptx"))
        self.assertIn("the num_stages of tl.range went from None to 2; warp_specialize went from "
                      "False to True", data["summary"])
        self.assertEqual([row["kind"] for row in data["changes"]], ["rewritten"])

    def test_stale_metadata(self):
        for keys, why in [({"name": "other"}, "another kernel"), ({"num_warps": 8}, "num_warps"),
                          ({"target": {"arch": 90}}, "another GPU"),
                          ({"shared": 0}, "shared memory"), ({"shared": 1024}, "shared memory")]:
            with self.subTest(keys):
                self.assert_distrusted(self.copy("gemm-4", **keys), why)

    def test_stale_ir(self):
        for old, new, why in [("@norm", "@other", "another kernel"),
                              ("%n: i32", "%n: i64", "arguments"), ('":24:', '":44:', "lines")]:
            with self.subTest(why):
                ir = self.copy("norm").with_suffix(".ttir")
                ir.write_text(ir.read_text().replace(old, new))
                self.assert_distrusted(ir.with_suffix(".ptx"), why)

    def test_broken_metadata(self):
        for text in ["", "[]", "7", "{", '{"num_warps": "4"}', '{"num_warps": 4, "shared": -1}',
                     '{"num_warps": 1e99}', '{"a":' * 50_000, "\0"]:
            with self.subTest(text[:40]):
                ptx = self.copy("norm")
                ptx.with_suffix(".json").write_text(text)
                data = report("profile", ptx)
                self.assertNotIn("num_stages", data["config"])
                self.assertIn("cannot be read", data["notes"][0])
                self.assertIn("cannot be read", report("check", "--no-ptxas", ptx)["notes"][0])

    def test_ir_that_is_cut_short(self):
        ptx = self.copy("norm")
        whole = ptx.with_suffix(".ttir").read_text()
        for end in range(0, whole.index("tt.return"), 97):
            ptx.with_suffix(".ttir").write_text(whole[:end])
            self.assertNotIn("arguments", report("profile", ptx)["config"], end)

    def test_files_beside_other_ptx_are_left_alone(self):
        ptx = self.write("k.ptx", (ROOT / "tests/fixtures/producers/clang-O2.ptx").read_text())
        self.write("k.json", '{"num_warps": 4}')
        self.assertFalse({"config", "notes"} & set(report("profile", ptx)))


class Caches(InFolder):
    def cache(self, side, *variants, name=None, hashes=True):
        """Returns the folder of each variant."""
        folders = {}
        for place, variant in enumerate(variants):
            folder = hashlib.sha256((side + variant).encode()).hexdigest() if hashes else str(place)
            folders[folder] = variant
            for path in (BUILT / variant).iterdir():
                stem = name or path.stem
                self.write(f"{side}/{folder}/{stem}{path.suffix}",
                           path.read_text().replace(path.stem, stem))
                self.write(f"{side}/{folder}/{stem}.cubin", b"\x7fELF" + folder.encode())
        return folders

    def compare(self, *options, **keys):
        return report(*options, self.folder / "a", self.folder / "b", **keys)

    def assert_pairs(self, pairs, **keys):
        a = self.cache("a", *sorted(a for a, _ in pairs if a), **keys)
        b = self.cache("b", *sorted((b for _, b in pairs if b), reverse=True), **keys)
        data = self.compare()
        self.assertCountEqual([(a.get(row.get("a_path", "").split("/")[0]),
                                b.get(row.get("b_path", "").split("/")[0]))
                               for row in data["files"]], pairs)
        return data

    def test_an_edit_to_a_whole_sweep_is_told_once(self):
        data = self.assert_pairs([("gemm-2", "gemm-2-edited"), ("gemm-4", "gemm-4-edited"),
                                  ("norm", "norm")])
        self.assertEqual((data["settings"], data["unchanged_kernels"]), ([], 1))
        text = run("--format", "text", self.folder / "a", self.folder / "b", text=True).stdout
        self.assertEqual(text.count("Changes in"), 1)
        self.assertIn("Changes in: gemm (2 configurations)", text)

    def test_equal_paths_do_not_decide(self):
        self.assert_pairs([("gemm-2", "gemm-2-edited"), ("gemm-4", "gemm-4-edited")], hashes=False)

    def test_what_is_left_pairs_by_one_setting(self):
        data = self.assert_pairs([("gemm-tall", "gemm-tall"), ("gemm-4", "gemm-2")])
        self.assertEqual(data["settings"][0]["file"],
                         "gemm.ptx (f16, tile 16x16x16, num_warps 1, num_stages 2)")

    def test_constants_tell_equal_configurations_apart(self):
        self.assert_pairs([("gemm-2", "gemm-4"), ("gemm-2-edited", "gemm-4-edited")])

    def test_a_new_configuration_is_added(self):
        self.assert_pairs([("norm", "norm-unaligned"), (None, "norm-half"), (None, "norm-warps")])

    def test_unlike_configurations_are_not_forced_together(self):
        self.assert_pairs([("gemm-tall", None), (None, "gemm-4"), (None, "gemm-4-edited")])

    def test_equal_caches_pass_a_gate_whatever_their_cubins_are_called(self):
        self.assert_pairs([("norm", "norm"), ("gemm-2", "gemm-2")])
        self.assertEqual(self.compare("--exit-code")["verdict"], "identical")

    def test_inductor_s_numbers_and_pickles_are_noise(self):
        self.cache("a", "norm", name="triton_per_fused_div_sum_0")
        self.cache("b", "norm-warps", name="triton_red_fused_div_sum_12")
        self.write("a/fxgraph/ab/entry", b"\x80\x04" + ptx_of("norm").read_bytes() + b"\0")
        data = self.compare()
        self.assertEqual([row["status"] for row in data["files"]], ["changed"])
        self.assertIn("as Inductor configured it: num_warps went from 4 to 2", data["summary"])

    def test_inductor_s_dynamic_sizes(self):
        self.cache("a", "norm", name="triton_per_fused_div_0")
        self.cache("b", "norm-unaligned", name="triton_per_fused_div_0")
        [ir] = self.folder.glob("b/*/*.ttir")
        ir.write_text(ir.read_text().replace("stride", "ks0"))
        data = self.compare()
        self.assertEqual(settings(data)["dynamic_sizes", None], ("0", "1"))
        self.assertIn("1 size is dynamic, against none before", data["summary"])
