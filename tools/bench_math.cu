// Measures the throughput and the largest error of each math operation, in float and in double.
// tools/bench_math.py builds it with and without --use_fast_math; docs/accuracy.md has the method.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <random>
#include <vector>

constexpr int SAMPLES = 1 << 22, PER_THREAD = 4, BLOCK = 256, ROUNDS = 512, RUNS = 5;
constexpr int THREADS = SAMPLES / PER_THREAD;
constexpr long double PI = 3.14159265358979323846264338327950288L;

static void require(cudaError_t status)
{
    if (status != cudaSuccess) {
        fprintf(stderr, "bench_math: %s\n", cudaGetErrorString(status));
        exit(1);
    }
}

// `zero` is 0, but the compiler cannot know, so it cannot move a call out of the loop.
template <class Operation, class T> __global__ void repeat(const T *xs, const T *ys, T zero, T *sums)
{
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    T x[PER_THREAD], y[PER_THREAD], sum = 0;
    for (int i = 0; i < PER_THREAD; i++) {
        x[i] = xs[thread + i * THREADS];
        y[i] = ys[thread + i * THREADS];
    }
    for (int round = 0; round < ROUNDS; round++)
#pragma unroll
        for (int i = 0; i < PER_THREAD; i++)
            sum += Operation::apply(x[i] += zero, y[i] += zero);
    sums[thread] = sum;
}

template <class Operation, class T> __global__ void evaluate(const T *xs, const T *ys, T *results)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    results[i] = Operation::apply(xs[i], ys[i]);
}

// The same numbers on the host and on the device.
template <class T> struct Samples {
    std::vector<T> host = std::vector<T>(SAMPLES);
    T *device;

    Samples(double low, double high, unsigned seed)
    {
        std::mt19937_64 generator(seed);
        std::uniform_real_distribution<double> uniform(low, high);
        std::generate(host.begin(), host.end(), [&] { return T(uniform(generator)); });
        require(cudaMalloc(&device, SAMPLES * sizeof(T)));
        require(cudaMemcpy(device, host.data(), SAMPLES * sizeof(T), cudaMemcpyHostToDevice));
    }
    ~Samples() { cudaFree(device); }
};

template <class Operation, class T> struct Trial {
    Samples<T> x{Operation::low, Operation::high, 1}, y{Operation::low, Operation::high, 2};
    Samples<T> result{0, 1, 3};

    double billions_per_second()
    {
        cudaEvent_t start, stop;
        require(cudaEventCreate(&start));
        require(cudaEventCreate(&stop));
        float best = INFINITY, milliseconds;
        for (int run = 0; run < RUNS; run++) {
            require(cudaEventRecord(start));
            repeat<Operation><<<THREADS / BLOCK, BLOCK>>>(x.device, y.device, T(0), result.device);
            require(cudaGetLastError());
            require(cudaEventRecord(stop));
            require(cudaEventSynchronize(stop));
            require(cudaEventElapsedTime(&milliseconds, start, stop));
            best = std::min(best, milliseconds);
        }
        return double(SAMPLES) * ROUNDS / best / 1e6;
    }

    // Prints the largest error in units in the last place, then the largest absolute error.
    void print_errors()
    {
        evaluate<Operation><<<SAMPLES / BLOCK, BLOCK>>>(x.device, y.device, result.device);
        require(cudaMemcpy(result.host.data(), result.device, SAMPLES * sizeof(T),
                           cudaMemcpyDeviceToHost));
        long double ulps = 0, absolute = 0;
        for (int i = 0; i < SAMPLES; i++) {
            long double exact = Operation::exact(x.host[i], y.host[i], result.host[i]);
            long double error = fabsl(result.host[i] - exact);
            absolute = std::max(absolute, std::isnan(error) ? INFINITY : error);
            if (exact != 0)
                ulps = std::max(ulps, ldexpl(error, std::numeric_limits<T>::digits - 1 - ilogbl(exact)));
        }
        printf(" %Lg %Lg", ulps, absolute);
    }
};

template <class Operation, class T> void measure(const char *type)
{
    Trial<Operation, T> trial;
    printf("%s %s %g %g %g", Operation::name, type, Operation::low, Operation::high,
           trial.billions_per_second());
    if (!std::numeric_limits<T>::is_integer)
        trial.print_errors();
    printf("\n");
}

template <class T> __device__ T sine_plus_cosine(T x)
{
    T sine, cosine;
    sincos(x, &sine, &cosine);
    return sine + cosine;
}

// The C library has no erfinv: one Newton step from a close guess gives it.
static long double refined_erfinv(long double x, long double guess)
{
    return guess - (erfl(guess) - x) * sqrtl(PI) / 2 * expl(guess * guess);
}

// Name, range of every argument, the operation on the GPU, and its reference on the host.
#define OPERATIONS(X)                                                                              \
    X(div, 0.01, 100, x / y, x / y)                                                                \
    X(rcp, 0.01, 100, 1 / x, 1 / x)                                                                \
    X(sqrt, 0.01, 100, sqrt(x), sqrtl(x))                                                          \
    X(sin, -3.14, 3.14, sin(x), sinl(x))                                                           \
    X(cos, -3.14, 3.14, cos(x), cosl(x))                                                           \
    X(sincos, 0, 1.57, sine_plus_cosine(x), sinl(x) + cosl(x))                                     \
    X(tan, -1.5, 1.5, tan(x), tanl(x))                                                             \
    X(sinpi, -0.5, 0.5, sinpi(x), sinl(PI * x))                                                    \
    X(cospi, -0.5, 0.5, cospi(x), sinl(PI * (0.5L - fabsl(x))))                                    \
    X(asin, -1, 1, asin(x), asinl(x))                                                              \
    X(acos, -1, 1, acos(x), acosl(x))                                                              \
    X(atan, -10, 10, atan(x), atanl(x))                                                            \
    X(atan2, -10, 10, atan2(x, y), atan2l(x, y))                                                   \
    X(exp, -10, 10, exp(x), expl(x))                                                               \
    X(exp2, -10, 10, exp2(x), exp2l(x))                                                            \
    X(exp10, -10, 10, exp10(x), exp10l(x))                                                         \
    X(expm1, -10, 10, expm1(x), expm1l(x))                                                         \
    X(log, 0.01, 100, log(x), logl(x))                                                             \
    X(log2, 0.01, 100, log2(x), log2l(x))                                                          \
    X(log10, 0.01, 100, log10(x), log10l(x))                                                       \
    X(log1p, 0.01, 100, log1p(x), log1pl(x))                                                       \
    X(pow, 0.1, 10, pow(x, y), powl(x, y))                                                         \
    X(cbrt, 0.01, 100, cbrt(x), cbrtl(x))                                                          \
    X(hypot, -10, 10, hypot(x, y), hypotl(x, y))                                                   \
    X(sinh, -10, 10, sinh(x), sinhl(x))                                                            \
    X(cosh, -10, 10, cosh(x), coshl(x))                                                            \
    X(tanh, -5, 5, tanh(x), tanhl(x))                                                              \
    X(asinh, -10, 10, asinh(x), asinhl(x))                                                         \
    X(acosh, 1, 100, acosh(x), acoshl(x))                                                          \
    X(atanh, -0.99, 0.99, atanh(x), atanhl(x))                                                     \
    X(erf, -4, 4, erf(x), erfl(x))                                                                 \
    X(erfc, -4, 4, erfc(x), erfcl(x))                                                              \
    X(erfinv, -0.99, 0.99, erfinv(x), refined_erfinv(x, found))                                    \
    X(normcdf, -4, 4, normcdf(x), erfcl(-x / sqrtl(2)) / 2)                                        \
    X(lgamma, 0.1, 20, lgamma(x), lgammal(x))                                                      \
    X(tgamma, 0.1, 20, tgamma(x), tgammal(x))                                                      \
    X(fmod, 0.01, 100, fmod(x, y), fmodl(x, y))

#define DEFINE(id, from, to, on_device, on_host)                                                   \
    struct Operation_##id {                                                                        \
        static constexpr const char *name = #id;                                                   \
        static constexpr double low = from, high = to;                                             \
        template <class T> static __device__ T apply(T x, T y) { return on_device; }               \
        static long double exact(long double x, long double y, long double found)                  \
        {                                                                                          \
            return on_host;                                                                        \
        }                                                                                          \
    };
OPERATIONS(DEFINE)
DEFINE(by_variable, 1, 1e9, x / y, 0)
DEFINE(by_constant, 1, 1e9, x / 7, 0)
DEFINE(by_wide_variable, 1e10, 1e18, x / y, 0)

#define MEASURE(id, ...)                                                                           \
    measure<Operation_##id, float>("float");                                                       \
    measure<Operation_##id, double>("double");

int main()
{
    cudaDeviceProp card;
    require(cudaGetDeviceProperties(&card, 0));
    printf("%s\n%d.%d\n", card.name, __CUDACC_VER_MAJOR__, __CUDACC_VER_MINOR__);
    OPERATIONS(MEASURE)
    measure<Operation_by_variable, int>("int");
    measure<Operation_by_constant, int>("int");
    measure<Operation_by_wide_variable, long long>("long");
}
