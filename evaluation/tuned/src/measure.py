"""usage: measure.py FOLDER        Times the pairs on a GPU, and writes a set for each list."""
import sys
from pathlib import Path

import cuda_pairs
import triton_pairs
from timing import measure_all

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    failures = measure_all(cuda_pairs.TRAINING + triton_pairs.TRAINING, folder / "training")
    failures += measure_all(cuda_pairs.HELD_OUT + triton_pairs.HELD_OUT, folder / "held-out")
    sys.exit(bool(failures))
