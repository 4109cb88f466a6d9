// A path tracer for OptiX 7. SDK examples are built with fast math; a new project is not.
// sdk.ptx: 10.1 -std=c++11 -arch=compute_30 --use_fast_math
// custom.ptx: 10.1 -std=c++11 -arch=compute_30

#define DEVICE static __forceinline__ __device__
#define PROGRAM extern "C" __global__ void

// The few OptiX intrinsics that it needs, so that it compiles without the SDK.
#define QUERY(Type, constraint, name)                                                              \
    DEVICE Type name()                                                                             \
    {                                                                                              \
        Type value;                                                                                \
        asm volatile("call (%0), _optix_get_" #name ", ();" : constraint(value));                  \
        return value;                                                                              \
    }
QUERY(unsigned, "=r", launch_index_x)
QUERY(unsigned, "=r", launch_index_y)
QUERY(unsigned, "=r", payload_0)
QUERY(unsigned, "=r", payload_1)
QUERY(float, "=f", ray_tmin)
QUERY(float, "=f", ray_tmax)
QUERY(float, "=f", world_ray_origin_x)
QUERY(float, "=f", world_ray_origin_y)
QUERY(float, "=f", world_ray_origin_z)
QUERY(float, "=f", world_ray_direction_x)
QUERY(float, "=f", world_ray_direction_y)
QUERY(float, "=f", world_ray_direction_z)
QUERY(void *, "=l", sbt_data_ptr_64)

DEVICE float3 operator+(float3 a, float3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
DEVICE float3 operator-(float3 a, float3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
DEVICE float3 operator*(float3 a, float3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
DEVICE float3 operator*(float3 a, float k) { return {a.x * k, a.y * k, a.z * k}; }
DEVICE float dot(float3 a, float3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
DEVICE float3 normalize(float3 a) { return a * (1 / sqrtf(dot(a, a))); }

DEVICE float3 cross(float3 a, float3 b)
{
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

struct Launch {
    unsigned long long scene;
    uchar4 *image;
    unsigned width, height, samples, frame;
    float3 eye, right, up, forward;
    float3 sky;
};

struct Sphere {
    float3 centre, colour, emission;
    float radius;
};

struct Path {
    float3 origin, direction, weight, radiance;
    unsigned seed;
    bool has_ended;
};

extern "C" {
__constant__ Launch launch;
}

DEVICE float random_fraction(unsigned &seed)
{
    seed = seed * 747796405 + 2891336453;
    return (seed >> 8) * (1.0f / (1 << 24));
}

// The path's address travels in the two payload registers.
DEVICE void trace(Path &path)
{
    unsigned long long address = (unsigned long long)&path;
    unsigned low = address, high = address >> 32;
    asm volatile("call (%0, %1), _optix_trace_2, (%2, %3, %4, %5, %6, %7, %8, %9, %10, %11, "
                 "%12, %13, %13, %14, %13, %0, %1);"
                 : "+r"(low), "+r"(high)
                 : "l"(launch.scene), "f"(path.origin.x), "f"(path.origin.y), "f"(path.origin.z),
                   "f"(path.direction.x), "f"(path.direction.y), "f"(path.direction.z),
                   "f"(1e-3f), "f"(1e16f), "f"(0.0f), "r"(255), "r"(0), "r"(1)
                 : "memory");
}

DEVICE Path &current_path()
{
    return *(Path *)((unsigned long long)payload_1() << 32 | payload_0());
}

DEVICE unsigned char to_display(float linear)
{
    return powf(fminf(linear, 1), 1 / 2.2f) * 255;
}

// A direction above the surface, more often near its normal.
DEVICE float3 scatter(float3 normal, unsigned &seed)
{
    float3 tangent = normalize(cross(normal, fabsf(normal.x) > 0.5f ? launch.up : launch.right));
    float angle = 6.2831853f * random_fraction(seed), share = random_fraction(seed);
    float3 across = tangent * cosf(angle) + cross(normal, tangent) * sinf(angle);
    return across * sqrtf(share) + normal * sqrtf(1 - share);
}

PROGRAM __raygen__camera()
{
    unsigned x = launch_index_x(), y = launch_index_y(), pixel = y * launch.width + x;
    Path path;
    path.seed = pixel * 9781 + launch.frame;
    path.radiance = {0, 0, 0};
#pragma unroll 1
    for (unsigned sample = 0; sample < launch.samples; sample++) {
        float u = 2 * (x + random_fraction(path.seed)) / launch.width - 1;
        float v = 2 * (y + random_fraction(path.seed)) / launch.height - 1;
        path.origin = launch.eye;
        path.direction = normalize(launch.right * u + launch.up * v + launch.forward);
        path.weight = {1, 1, 1};
        path.has_ended = false;
#pragma unroll 1
        for (int bounce = 0; bounce < 8 && !path.has_ended; bounce++)
            trace(path);
    }
    float3 mean = path.radiance * (1.0f / launch.samples);
    launch.image[pixel] = {to_display(mean.x), to_display(mean.y), to_display(mean.z), 255};
}

PROGRAM __intersection__sphere()
{
    const Sphere &sphere = *(const Sphere *)sbt_data_ptr_64();
    float3 origin = {world_ray_origin_x(), world_ray_origin_y(), world_ray_origin_z()};
    float3 ray = {world_ray_direction_x(), world_ray_direction_y(), world_ray_direction_z()};
    float3 to_centre = sphere.centre - origin;
    float nearest = dot(to_centre, ray) / dot(ray, ray);
    float3 miss = to_centre - ray * nearest;
    float depth = (sphere.radius * sphere.radius - dot(miss, miss)) / dot(ray, ray);
    if (depth < 0)
        return;
    float entry = nearest - sqrtf(depth), exit = nearest + sqrtf(depth);
    unsigned accepted;
    asm volatile("call (%0), _optix_report_intersection_0, (%1, %2);"
                 : "=r"(accepted)
                 : "f"(entry > ray_tmin() ? entry : exit), "r"(0));
}

PROGRAM __closesthit__mirror()
{
    const Sphere &sphere = *(const Sphere *)sbt_data_ptr_64();
    Path &path = current_path();
    path.origin = path.origin + path.direction * ray_tmax();
    float3 normal = normalize(path.origin - sphere.centre);
    path.weight = path.weight * sphere.colour;
    path.direction = path.direction - normal * (2 * dot(path.direction, normal));
}

PROGRAM __closesthit__diffuse()
{
    const Sphere &sphere = *(const Sphere *)sbt_data_ptr_64();
    Path &path = current_path();
    path.origin = path.origin + path.direction * ray_tmax();
    path.radiance = path.radiance + path.weight * sphere.emission;
    path.weight = path.weight * sphere.colour;
    path.direction = scatter(normalize(path.origin - sphere.centre), path.seed);
}

PROGRAM __miss__sky()
{
    Path &path = current_path();
    path.radiance = path.radiance + path.weight * launch.sky;
    path.has_ended = true;
}
