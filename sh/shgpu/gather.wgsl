// The kernels with a thread for each ray. A source gives them the functions named source_.
struct Seen {
    distance: f32, // FAR for the sky
    normal: vec3f, // facing the ray
    back: bool,
}

// Light from a point on a glowing surface, if nothing blocks it.
struct Glow {
    direction: vec3f,
    distance: f32,
    light: vec3f, // radiance times solid angle
}

@compute @workgroup_size(64)
fn look(@builtin(global_invocation_id) id: vec3u) {
    let slot = id.x / SIGHT_RAYS;
    let probe = task_of(slot).probe;
    if !is_surveyed(slot) {
        return;
    }
    let grid = grid_of(probe);
    let seen = source_look(slot, probe_position(grid, probe, work.notes[probe].offset), grid.axes * sight_direction(id.x % SIGHT_RAYS));
    found[id.x] = vec4f(seen.normal * grid.axes, select(seen.distance, -seen.distance, seen.back));
}

// One ray in this many also looks for the sky's sun.
const SUN_EVERY = 16u;

struct Ray {
    cast_now: bool,
    slot: u32,
    probe: u32,
    n: u32,
    origin: vec3f,
    record: u32, // in `found`
}

fn ray_of(thread: u32) -> Ray {
    let slot = thread / RAYS;
    let task = task_of(slot);
    let probe = task.probe;
    // A lattice of which every subset, and all together, cover the sphere evenly (Hickernell et al.,
    // "Extensible Lattice Sequences", 2000). Each probe shifts it, so that errors do not line up.
    let n = reverseBits(task.subset * RAYS + thread % RAYS);
    // Rays start all around the probe, as it stands for its cell and not for one point.
    let grid = grid_of(probe);
    let spread = min(0.7 * work.notes[probe].clearance, 0.35 * grid.cell);
    let origin = probe_position(grid, probe, sh_probes[probe].offset) + on_sphere(unit(scramble(vec4u(probe, n, 0u, 3u))).xy) * spread;
    // Ray by ray, then probe by probe, so that the next kernel's threads read side by side.
    let record = 4u * (thread % RAYS * batch.count + slot);
    return Ray(task.wanted && sh_probes[probe].weight != 0.0, slot, probe, n, origin, record);
}

// One row of workgroups gathers and another seeks. So neither waits for the other, or needs its registers too.
@compute @workgroup_size(64)
fn cast_rays(@builtin(global_invocation_id) id: vec3u) {
    let ray = ray_of(id.x);
    if !ray.cast_now {
        return;
    }
    if id.y == 0u {
        gather(ray);
    } else {
        seek(ray, id.x % RAYS);
    }
}

fn gather(ray: Ray) {
    let aim = unit(ray.n * vec4u(1u, LATTICE, 469891u, 498753u) + scramble(vec4u(ray.probe, 0u, 0u, 1u)));
    let direction = on_sphere(aim.xy);
    found[ray.record] = vec4f(direction, 0.0);
    found[ray.record + 1u] = vec4f(finite(source_light(ray.slot, ray.origin, direction, aim.zw)), 0.0);
}

// Aims at what glows, and at the sky's sun.
fn seek(ray: Ray, index: u32) {
    let pick = unit(ray.n * vec4u(1u, LATTICE, 182667u, 110447u) + scramble(vec4u(ray.probe, 0u, 0u, 2u)));
    var glow = source_glow(ray.origin, pick.xyz);
    var sun = f32(index < RAYS / SUN_EVERY && any(sh_sky.sun_lux > vec3f())) * f32(SUN_EVERY);
    // A loop, as each call is compiled anew.
    for (var i = 0u; i < 2u; i++) {
        if select(any(glow.light > vec3f()), sun > 0.0, i == 1u)
            && source_blocked(ray.slot, ray.origin, select(glow.direction, sh_sky.toward_sun, i == 1u), select(glow.distance, FAR, i == 1u)) {
            glow.light *= f32(i);
            sun *= f32(1u - i);
        }
    }
    found[ray.record + 2u] = vec4f(glow.direction, sun);
    found[ray.record + 3u] = vec4f(finite(glow.light), 0.0);
}

// A NaN would spread to every probe, and never leave.
fn finite(light: vec3f) -> vec3f {
    return select(vec3f(), light, bitcast<vec3u>(light) < vec3u(0x7c000000u));
}

fn on_sphere(u: vec2f) -> vec3f {
    let y = 1.0 - 2.0 * u.x;
    let radius = sqrt(max(1.0 - y * y, 0.0));
    return vec3f(radius * cos(2.0 * SH_PI * (u.y - 0.5)), y, radius * sin(2.0 * SH_PI * (u.y - 0.5)));
}

fn unit(bits: vec4u) -> vec4f {
    return vec4f(bits >> vec4u(8u)) / 16777216.0;
}

// Jarzynski and Olano, "Hash Functions for GPU Rendering", 2020.
fn scramble(seed: vec4u) -> vec4u {
    var v = seed * 1664525u + 1013904223u;
    for (var i = 0u; i < 2u; i++) {
        v.x += v.y * v.w;
        v.y += v.z * v.x;
        v.z += v.x * v.y;
        v.w += v.y * v.z;
        v ^= v >> vec4u(16u);
    }
    return v;
}
