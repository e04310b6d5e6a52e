// Paths, in the tracer's space. Light is a mean radiance: the lux on a surface over pi.
//
// Lamps and suns are sampled at every hit, so their shadows are exact. The rest of a hit's light comes from the
// cache if that knows it, and else the path goes on. So the cache only saves rays: a first frame, or a room
// that moves, is as right as any other.

// A patch with this many samples is trusted, and one with this many more is taught half as often.
const MATURE = 4.0;
const WELL_KNOWN = 1024.0;
const MOST_BOUNCES = 16u;

// A ray from a point that is lifted off a matte surface.
struct MatteRay { origin: vec3f, normal: vec3f, strata: Strata, bounces: u32, live: bool }

struct Path {
    light: vec3f,
    through: vec3f,
    // The first two patches that the path teaches: what has reached each, and its share of what comes next.
    slots: vec2u,
    samples: mat2x3f,
    shares: mat2x3f,
    training: f32, // below 1 if it teaches even patches that are trusted
    span: f32, // its pixel's view_span
    steps: u32,
    guess: vec3f, // the indirect light of the last place on its way where that was known
    // A surface may send on one ray of each kind. The glossy one waits until the matte one's path has ended.
    matte: MatteRay,
    glossy: GlossyRay,
    // Of the first step. The reach is negative if it met a thing that moves.
    reach: f32,
    slope: vec3f,
    glow_gradient: vec3f,
}

fn new_path(position: vec3f, light: vec3f, training: f32) -> Path {
    var path: Path;
    path.guess = light;
    path.through = vec3f(1.0);
    path.slots = vec2u(NO_SLOT);
    path.training = training;
    path.span = view_span(position);
    return path;
}

fn path_lives(path: Path) -> bool {
    return path.matte.live | path.glossy.live;
}

// The distance from the camera, or what stands for it in an orthographic view.
fn view_span(position: vec3f) -> f32 {
    return select(length(position), gather_view.pixel_side * f32(gather_view.size.y), gather_view.pixel_angle == 0.0);
}

// Patches are from a 64th to a 16th of their distance from the camera, and smaller for short rays, which keeps the dark in creases.
fn patch_size(span: f32, position: vec3f, ray_length: f32) -> f32 {
    return max(span / 64.0, min(0.25 * ray_length, max(view_span(position - gather_view.eye) / 16.0, span / 32.0)));
}

fn path_add(path: ptr<function, Path>, light: vec3f) {
    (*path).light += (*path).through * light;
    (*path).samples += mat2x3f((*path).shares[0] * light, (*path).shares[1] * light);
}

fn path_scale(path: ptr<function, Path>, factor: vec3f) {
    (*path).through *= factor;
    (*path).shares = mat2x3f((*path).shares[0] * factor, (*path).shares[1] * factor);
}

// Takes what the cache knows of a hit, and returns whether the path should go on.
fn path_arrive(path: ptr<function, Path>, own: Patch, wide: Patch) -> bool {
    let mature = own.samples >= MATURE;
    let training = (*path).training * (1.0 + own.samples * own.samples / (WELL_KNOWN * WELL_KNOWN)) < 1.0;
    let teaches = ((own.slot & wide.slot) != NO_SLOT) & ((*path).slots.y == NO_SLOT) & (training | !mature);
    var noise = 0.0;
    if wide.slot != NO_SLOT {
        noise = cache_sums[wide.slot].noise;
    }
    let known = select(own.light, mix(wide.light, own.light, trust(own, wide, noise)), noise > 0.0);
    if mature & !teaches {
        path_add(path, known);
        return false;
    }
    if mature | (noise > 0.0) {
        (*path).light += (*path).through * known;
        (*path).through = vec3f();
    }
    if wide.slot != NO_SLOT {
        path_enrol(path, wide.slot);
    }
    if teaches & (own.slot != NO_SLOT) {
        path_enrol(path, own.slot);
    }
    return true;
}

// A sharp reflection is not blurred in the picture, so it would show every patch's noise. Where that is more than
// this share of the light, it takes the light of a wider patch.
const SEEN_NOISE = 0.05;

fn trust(own: Patch, wide: Patch, noise: f32) -> f32 {
    return saturate(own.samples / min(own.samples + noise / (SEEN_NOISE * SEEN_NOISE), wide.samples + MATURE));
}

// The rest of the path teaches a patch.
fn path_enrol(path: ptr<function, Path>, slot: u32) {
    (*path).slots = vec2u(slot, (*path).slots.x);
    (*path).samples = mat2x3f(vec3f(), (*path).samples[0]);
    (*path).shares = mat2x3f(vec3f(1.0), (*path).shares[0]);
}

// Russian roulette.
fn path_survives(path: ptr<function, Path>) -> bool {
    let chance = saturate(2.0 * largest(max((*path).through, max((*path).shares[0], (*path).shares[1]))));
    path_scale(path, vec3f(1.0 / max(chance, 1e-30)));
    return random() < chance;
}

// Ends the matte part of a path.
fn path_teach(path: ptr<function, Path>) {
    if (*path).slots.x != NO_SLOT {
        cache_add((*path).slots.x, finite((*path).samples[0]), random());
    }
    if (*path).slots.y != NO_SLOT {
        cache_add((*path).slots.y, finite((*path).samples[1]), random());
    }
    (*path).slots = vec2u(NO_SLOT);
    (*path).shares = mat2x3f();
}
