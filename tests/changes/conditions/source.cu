// A test reads as the source has it, whichever way the compiler has turned it.
// a.ptx: nvcc -arch=sm_80
// b.ptx: nvcc -arch=sm_80

// The compiler tests against 65 and 64.
extern "C" __global__ void strict_bound(float *out)
{
    if (threadIdx.x OLD(>) NEW(>=) 64)
        *out = 1;
}

// A mask under a comparison has its parentheses.
extern "C" __global__ void masked_lane(float *out)
{
    if ((threadIdx.x & 31) == OLD(0) NEW(1))
        *out = 1;
}

// A division by multiplying reads as a division.
extern "C" __global__ void quotient_in_test(float *out, int n, unsigned u)
{
    if (u / 3 OLD(==) NEW(!=) n)
        *out = 1;
}

// A hash looks like such a division, and is none.
extern "C" __global__ void hash_in_test(float *out, unsigned u)
{
    if ((unsigned)(u * 0x9E3779B1ull >> 33) == OLD(0) NEW(1))
        *out = 1;
}

// The compiler may swap the arms.
extern "C" __global__ void less_to_at_most(float *out, int *ints, int n, int m)
{
    if (n OLD(<) NEW(<=) m)
        out[0] = 1;
    else
        ints[1] = 2;
}

// The arms stay where they are.
extern "C" __global__ void less_to_greater(float *out, int *ints, int n, int m)
{
    if (n OLD(<) NEW(>) m)
        out[0] = 1;
    else
        ints[1] = 2;
}

// Swapped arms alone are the opposite test.
extern "C" __global__ void swapped_arms(float *out, int *ints)
{
    int t = threadIdx.x;
    if (t == 3) {
        OLD(out[0] = 1;) NEW(ints[1] = 2;)
    } else {
        OLD(ints[1] = 2;) NEW(out[0] = 1;)
    }
}

// One store goes to the other arm, and the test is the same.
extern "C" __global__ void store_to_other_arm(float *out, int *ints, unsigned *words)
{
    int t = threadIdx.x;
    if (t == 3) {
        out[0] = 1;
        OLD(words[2] = 7;)
    } else {
        ints[1] = 2;
        NEW(words[2] = 7;)
    }
}

// The values of a choice count as arms: this is n <= m.
extern "C" __global__ void choice_turned(float *out, int n, int m, float x, float y)
{
    *out = OLD(n < m ? x : y) NEW(n > m ? y : x);
}

// Here they keep their places.
extern "C" __global__ void choice_kept(float *out, int n, int m, float x, float y)
{
    *out = n OLD(<) NEW(>) m ? x : y;
}

// Logic holds for the code that it guards.
extern "C" __global__ void and_to_or(float *out)
{
    if (threadIdx.x == 0 OLD(&&) NEW(||) threadIdx.y < 16)
        *out = 1;
}

// Only the second test differs.
extern "C" __global__ void one_of_two_tests(float *out)
{
    if (threadIdx.x == 0 && threadIdx.y < OLD(16) NEW(32))
        *out = 1;
}

// The load keeps the tests apart, as two branches.
extern "C" __global__ void two_branches(float *out, int *ints)
{
    if (threadIdx.x == 0 OLD(&&) NEW(||) *ints == 7)
        *out = 1;
}

// The rounder of two spellings is < 8.
extern "C" __global__ void round_bound(float *out)
{
    int t = threadIdx.x;
    if (t < OLD(7) NEW(8))
        *out = 1;
}

// The rounder of two spellings is <= 100.
extern "C" __global__ void round_inclusive_bound(float *out)
{
    int t = threadIdx.x;
    if (t OLD(<) NEW(<=) 100)
        *out = 1;
}

// The compiler makes one unsigned test of a range.
extern "C" __global__ void range(float *out)
{
    int t = threadIdx.x;
    if (3 <= t && t < OLD(10) NEW(12))
        *out = 1;
}

// A signed test of a difference is no range.
extern "C" __global__ void signed_difference(float *out, unsigned u)
{
    if ((int)(u - 3) < OLD(7) NEW(9))
        *out = 1;
}

// The classes of floats have their names.
extern "C" __global__ void nan_to_inf(float *out, float x)
{
    if (OLD(isnan) NEW(isinf)(x))
        *out = 1;
}

// Another class.
extern "C" __global__ void nan_to_finite(float *out, float x)
{
    if (OLD(isnan) NEW(isfinite)(x))
        *out = 1;
}

// The opposite class.
extern "C" __global__ void nan_to_number(float *out, float x)
{
    if (NEW(!) isnan(x))
        *out = 1;
}
