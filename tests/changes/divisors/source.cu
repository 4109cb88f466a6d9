// The compiler divides by a constant with multiplications and shifts.
// a.ptx: nvcc -arch=sm_80
// b.ptx: nvcc -arch=sm_80

// Two signed factors.
extern "C" __global__ void signed_factors(int *ints, int n)
{
    *ints = n / OLD(5) NEW(9);
}

// Shifts alone on one side.
extern "C" __global__ void power_of_two(int *ints, int n)
{
    *ints = n / OLD(8) NEW(5);
}

// The factor for 7 needs 33 bits.
extern "C" __global__ void with_fix_up(unsigned *words, unsigned u)
{
    *words = u / OLD(5) NEW(7);
}

// An even divisor starts with a shift.
extern "C" __global__ void shifted_first(unsigned *words, unsigned u)
{
    *words = u / OLD(7) NEW(14);
}

// 64 bits, unsigned.
extern "C" __global__ void wide_unsigned(unsigned long long *out, unsigned long long n)
{
    *out = n / OLD(5) NEW(12);
}

// 64 bits, signed.
extern "C" __global__ void wide_signed(long long *out, long long n)
{
    *out = n / OLD(5) NEW(12);
}

// The quotient only serves the remainder.
extern "C" __global__ void remainder_alone(int *ints, int n)
{
    *ints = n % OLD(5) NEW(9);
}

// Both are stored.
extern "C" __global__ void quotient_and_remainder(int *ints, int n)
{
    const int width = OLD(5) NEW(9);
    ints[0] = n / width;
    ints[1] = n % width;
}

// The quotient only feeds a test.
extern "C" __global__ void only_tested(float *out, int n, int m)
{
    if (n / OLD(8) NEW(5) == m)
        *out = 1;
}

// 0x38E38E39 would divide by 9. This one is no division.
extern "C" __global__ void factor_slightly_off(int *ints, int n)
{
    int high = __mulhi(n, OLD(0x66666667) NEW(0x38E38E3A));
    *ints = (high >> 1) + ((unsigned)high >> 31);
}

// The user of the quotient has an edit of its own.
extern "C" __global__ void beside_another_edit(unsigned *words, int m, unsigned u)
{
    *words = u / OLD(5) NEW(7) * m + OLD(100) NEW(200);
}
