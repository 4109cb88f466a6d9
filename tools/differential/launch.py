"""What the generated kernels and their runner agree on.

Each thread owns one row of the arrays a, b, f and g, so a may overlap b, and f may overlap g.
Nothing writes `in` or `x`, and only atomics that commute write `sums`.
"""
PARAMETERS = ("unsigned *a, unsigned *b, float *f, float *g, unsigned *sums, "
              "const unsigned *in, const float *x, int n, int m, float s")
BLOCKS, BLOCK_SIZE = 2, 160
THREADS = BLOCKS * BLOCK_SIZE
ROW = 32  # words
OVERLAP = 4  # b may start so many words after a, and g after f
INPUT_WORDS = 4096
SUM_WORDS = 16
