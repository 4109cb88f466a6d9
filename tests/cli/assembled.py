"""Modules whose comments tell the mock of the assembler what to make of them."""
import tempfile
from pathlib import Path

from reports import ROOT, function, install_script

MOCKS = tempfile.TemporaryDirectory()
MOCK = install_script(ROOT / "tests/fixtures/assembler/mock_ptxas.py", Path(MOCKS.name, "ptxas"))
PTXAS = f"--ptxas={MOCK}"
WORK = "ld.global.f32 %f1, [%rd1];\nadd.f32 %f1, %f1, %f1;\nst.global.f32 [%rd1], %f1;\n"
DYNAMIC = ".extern .shared .b8 pool[];\n"


def module(*parts, target="sm_80"):
    return f".version 8.6\n.target {target}\n.address_size 64\n" + "".join(parts)


def kernel(name="k", made="aa 32 0", body=WORK, threads=0, shared=0):
    """`made` is what the mock makes of it."""
    if shared:
        body = f".shared .b8 tile[{shared}];\nst.shared.f32 [tile], %f1;\n{body}"
    bounds = f" .maxntid {threads}, 1, 1" if threads else ""
    return f"// kernel {name} {made}\n" + function(name, body).replace("()", "()" + bounds, 1)


def calls(*names):
    return "".join(f"call.uni {name}, ();\n" for name in names)


def charged(data):
    return [(hazard["id"], hazard.get("side")) for hazard in data["hazards"]]
