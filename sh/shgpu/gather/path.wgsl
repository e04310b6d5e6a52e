// Paths among matte surfaces, in the tracer's space. Light is a mean radiance: the lux on a surface over pi.
//
// Lamps and suns are sampled at every hit, so their shadows are exact. The rest of a hit's light comes from the
// cache if that knows it, and else the path goes on. So the cache only saves rays: a first frame, or a room
// that moves, is as right as any other.

// A patch with this many samples is trusted.
const MATURE = 4.0;
const MOST_BOUNCES = 16u;

var<private> seed: u32;
var<private> training: bool;

// One workgroup in some turns goes on from trusted patches too, to keep them up to date.
fn begin_paths(pixel: vec2u, group: vec3u, salt: u32, turns: u32) {
    seed = hash_at(pixel, hash(gather_view.age) + salt);
    training = (hash_at(group.xy, salt) + gather_view.age) % turns == 0u;
}

fn random() -> f32 {
    seed = hash(seed);
    return fraction(seed);
}

// Numbers for a path's first choices, which are spread evenly over each block of 8x8 pixels and over time.
struct Strata { direction: vec2f, emitter: vec3f }

// In 32-bit fixed point. A block's pixels, in Morton order, are a lattice, which time shifts along Roberts's R2 and R3.
fn strata_at(pixel: vec2u, turn: u32) -> Strata {
    let spread = (pixel & vec2u(1u)) | ((pixel & vec2u(2u)) << vec2u(1u)) | ((pixel & vec2u(4u)) << vec2u(2u));
    let index = spread.x + 2u * spread.y;
    let lattice = vec3u(reverseBits(index), index * 2654435769u, index * 1779033704u);
    let shift = hash_at(pixel / 8u, 1u);
    let two = lattice.xy + turn * vec2u(3242174889u, 2447445414u) + vec2u(shift, hash(shift));
    let three = lattice + turn * vec3u(3518319155u, 2882110345u, 2360945575u) + vec3u(hash(shift + 1u), hash(shift + 2u), hash(shift + 3u));
    return Strata(vec2f(fraction(two.x), fraction(two.y)), vec3f(fraction(three.x), fraction(three.y), fraction(three.z)));
}

fn no_strata() -> Strata {
    return Strata(vec2f(random(), random()), vec3f(random(), random(), random()));
}

fn on_sphere(turn: f32, z: f32) -> vec3f {
    return vec3f(vec2f(cos(2.0 * PI * turn), sin(2.0 * PI * turn)) * sqrt(saturate(1.0 - z * z)), z);
}

// Where rays leave a pixel's surface: clear of it by more than the depth's rounding.
fn leave_pixel(position: vec3f, normal: vec3f) -> vec3f {
    return trace_lift(gather_view.eye + position + (normal + to_eye(position)) * (0.05 * gather_footprint(position)), normal);
}

// What is drawn can lie a little inside what rays meet, as a coarse level of detail or a dented surface does. So a
// pixel's ray passes one back face within this share of its distance from the camera.
const BURIED = 0.04;

fn first_hit(origin: ptr<function, vec3f>, direction: vec3f, slack: f32) -> TraceHit {
    var hit: TraceHit;
    var reach = slack;
    loop {
        hit = trace_nearest(*origin, direction, TRACE_MISS);
        if !(hit.back & (hit.distance < reach)) {
            break;
        }
        *origin = trace_lift(*origin + direction * hit.distance, -hit.normal);
        reach = 0.0;
    }
    return hit;
}

struct Path {
    light: vec3f,
    through: vec3f,
    // The first two patches that the path teaches: what has reached each, and its share of what comes next.
    slots: vec2u,
    samples: mat2x3f,
    shares: mat2x3f,
    // No patch is smaller than this.
    finest: f32,
    // Of the first step.
    direction: vec3f,
    glow: Glow,
    met_mover: bool,
}

// Patches are from a 64th to a 16th of their distance from the camera, and smaller for short rays, which keeps the dark in creases.
fn new_path(position: vec3f) -> Path {
    var path: Path;
    path.through = vec3f(1.0);
    path.slots = vec2u(NO_SLOT);
    path.finest = view_span(position) / 64.0;
    return path;
}

// The distance from the camera, or what stands for it in an orthographic view.
fn view_span(position: vec3f) -> f32 {
    return select(length(position), gather_view.pixel_side * f32(gather_view.size.y), gather_view.pixel_angle == 0.0);
}

fn patch_size(path: Path, position: vec3f, ray_length: f32) -> f32 {
    return max(path.finest, min(0.25 * ray_length, max(view_span(position - gather_view.eye) / 16.0, 2.0 * path.finest)));
}

fn path_add(path: ptr<function, Path>, light: vec3f) {
    (*path).light += (*path).through * light;
    (*path).samples += mat2x3f((*path).shares[0] * light, (*path).shares[1] * light);
}

fn path_scale(path: ptr<function, Path>, factor: vec3f) {
    (*path).through *= factor;
    (*path).shares = mat2x3f((*path).shares[0] * factor, (*path).shares[1] * factor);
}

// Takes what the cache knows of a patch, and returns whether the path should go on. Things that move have no patches.
fn path_arrive(path: ptr<function, Path>, key: vec2u, moving: bool) -> bool {
    var slot = NO_SLOT;
    var known = vec4f();
    if !moving {
        slot = cache_find(key);
    }
    if slot != NO_SLOT {
        known = cache_light[slot];
    }
    let mature = known.w >= MATURE;
    let teaches = (slot != NO_SLOT) & ((*path).slots.y == NO_SLOT) & (training | !mature);
    if mature & !teaches {
        path_add(path, known.rgb);
        return false;
    }
    if mature {
        (*path).light += (*path).through * known.rgb;
        (*path).through = vec3f();
    }
    if teaches {
        (*path).slots = vec2u(slot, (*path).slots.x);
        (*path).samples = mat2x3f(vec3f(), (*path).samples[0]);
        (*path).shares = mat2x3f(vec3f(1.0), (*path).shares[0]);
    }
    let chance = saturate(2.0 * largest(max((*path).through, max((*path).shares[0], (*path).shares[1]))));
    path_scale(path, vec3f(1.0 / max(chance, 1e-30)));
    return random() < chance;
}

fn path_end(path: Path) -> vec3f {
    if path.slots.x != NO_SLOT {
        cache_add(path.slots.x, finite(path.samples[0]), random());
    }
    if path.slots.y != NO_SLOT {
        cache_add(path.slots.y, finite(path.samples[1]), random());
    }
    return finite(path.light);
}

// Gathers from a point that is lifted off its surface.
fn path_walk(path: ptr<function, Path>, start: vec3f, facing: vec3f, first: Strata, slack: f32) {
    var origin = start;
    var normal = facing;
    var strata = first;
    for (var bounce = 0u; bounce < MOST_BOUNCES; bounce++) {
        let glow = sample_glow(origin, normal, strata.emitter);
        // A point of the sphere that touches the surface lies in a direction that goes by the cosine.
        let direction = normalize(normal + 0.9999 * on_sphere(strata.direction.x, 2.0 * strata.direction.y - 1.0));
        let hit = first_hit(&origin, direction, select(0.0, slack, bounce == 0u));
        if bounce == 0u {
            (*path).direction = direction;
            (*path).glow = glow;
            (*path).met_mover = hit.moving;
        }
        path_add(path, glow.light);
        path_scale(path, trace_tint(origin, direction, hit.distance, false));
        if hit.distance >= TRACE_MISS {
            path_add(path, sh_sky_coarse(direction));
            return;
        }
        let surface = trace_surface(hit);
        let position = origin + direction * hit.distance;
        let by_chance = dot(normal, direction) / PI;
        let on_purpose = emitter_density(surface.density, hit.distance, -dot(direction, hit.normal));
        path_add(path, surface.emission * (by_chance / (by_chance + on_purpose)));
        var albedo = surface.albedo;
        normal = hit.normal;
        // On a translucent surface the path goes on from one side or the other.
        if largest(surface.translucency) > 0.0 {
            let chance = largest(surface.translucency) / (largest(surface.translucency) + largest(albedo));
            let crosses = random() < chance;
            albedo = select(albedo / (1.0 - chance), surface.translucency / chance, crosses);
            normal = select(normal, -normal, crosses);
        }
        if largest(albedo) <= 0.0 {
            return;
        }
        path_scale(path, albedo);
        path_add(path, trace_direct(position, normal, vec2f(random(), random())) / PI);
        if !path_arrive(path, cache_key(position, normal, patch_size(*path, position, hit.distance)), hit.moving) {
            return;
        }
        origin = trace_lift(position, normal);
        strata = no_strata();
    }
}
