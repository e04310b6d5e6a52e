// The host's textures, and the small functions that every pass uses.

@group(0) @binding(1) var depths: texture_2d<f32>;
@group(0) @binding(2) var normals: texture_2d<f32>;
@group(0) @binding(3) var motions: texture_2d<f32>;
@group(0) @binding(4) var grains: texture_2d<f32>;

const PI = 3.14159265359;

struct Pixel {
    position: vec3f,
    normal: vec3f,
    roughness: f32,
    share: f32, // of its colour, that is its reflection
    present: bool,
    reflects: bool,
}

fn pixel_at(pixel: vec2u) -> Pixel {
    return pixel_from(pixel, textureLoad(depths, pixel, 0).x, textureLoad(normals, pixel, 0));
}

fn pixel_from(pixel: vec2u, depth: f32, normal: vec4f) -> Pixel {
    let present = (depth != gather_view.sky_depth) & (dot(normal.xyz, normal.xyz) > 0.0);
    return Pixel(gather_unproject(pixel, depth), normalize(normal.xyz), normal.w, length(normal.xyz), present, present & (normal.w >= 0.0));
}

fn to_eye(position: vec3f) -> vec3f {
    return -select(normalize(position), gather_view.forward, gather_view.pixel_angle == 0.0);
}

// Where a point that has not moved was in the last frame, in pixels.
fn seen_before(position: vec3f) -> vec2f {
    let clip = gather_view.previous_from_relative * vec4f(position, 1.0);
    return select(vec2f(-1e6), (clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * vec2f(gather_view.size), clip.w > 0.0);
}

// The step to where a surface was, and the part of it that the camera does not explain.
struct Motion { whole: vec2f, own: vec2f }

fn motion_of(pixel: vec2u, position: vec3f) -> Motion {
    let still = seen_before(position) - (vec2f(pixel) + 0.5);
    let whole = select(still, textureLoad(motions, pixel, 0).xy, gather_view.has_motion != 0u);
    return Motion(whole, whole - still);
}

fn largest(v: vec3f) -> f32 {
    return max(v.x, max(v.y, v.z));
}

fn mean_square(v: vec3f) -> f32 {
    return dot(v, v) / 3.0;
}

// A rounding of 0x8000 is to the nearest. A random one lets a mean creep by less than the last digit.
fn pack(value: vec4f, rounding: u32) -> vec2u {
    let bits = bitcast<vec4u>(value) + (rounding & 0xffffu);
    return (bits.xy >> vec2u(16u)) | (bits.zw & vec2u(0xffff0000u));
}

const NEAREST = 0x8000u;

fn fold(n: vec3f, bits: u32) -> u32 {
    let flat = n.xy / (abs(n.x) + abs(n.y) + abs(n.z));
    let folded = select(flat, (1.0 - abs(flat.yx)) * select(vec2f(-1.0), vec2f(1.0), flat >= vec2f()), n.z < 0.0);
    let middle = f32(1u << (bits - 1u));
    let code = vec2u(round(folded * (middle - 1.0) + middle));
    return code.x | (code.y << bits);
}

// The output function of PCG (O'Neill, 2014).
fn hash(seed: u32) -> u32 {
    let state = seed * 747796405u + 2891336453u;
    let word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}

fn hash_at(pixel: vec2u, salt: u32) -> u32 {
    return hash(pixel.x + hash(pixel.y + hash(salt)));
}

fn fraction(word: u32) -> f32 {
    return f32(word >> 8u) / 16777216.0;
}

// Keeps one bad number from staying in a history for good.
fn finite(light: vec3f) -> vec3f {
    return select(vec3f(), light, bitcast<vec3u>(light) < vec3u(0x5d000000u));
}

// The most frames that a mean remembers.
const MOST_FRAMES = 32.0;
// Changes in the light are judged in tiles of this many cells a side.
const TILE_CELLS = 8u;

const PACE_STEADY = 0u;
const PACE_COASTING = 1u;

fn coasting() -> bool {
    return gather_view.pace == PACE_COASTING;
}

// Divides numbers below 32,768. A GPU takes some 25 instructions to divide whole numbers.
fn over_stride(n: vec2u) -> vec2u {
    return (n * (65535u / gather_view.stride + 1u)) >> vec2u(16u);
}

// A cell whose mean has this many frames is settled, and then old.
const SETTLED_FRAMES = 5.0;
const OLD_FRAMES = 24.0;

// In a picture with fewer rays than pixels, a settled cell casts its ray in every other frame, and an old one
// in every fourth. `recalled` is a texel of recall's.
fn rests(cell: vec2u, recalled: vec4u) -> bool {
    let beat = beat_of(cell);
    return settled(recalled) & (beat != 0u) & ((beat != 2u) | (gather_unpack(recalled.zw).w >= OLD_FRAMES));
}

fn settled(recalled: vec4u) -> bool {
    return (gather_view.stride > 1u) & (gather_view.pace == PACE_STEADY) & (gather_unpack(recalled.zw).w >= SETTLED_FRAMES) & (gather_unpack(recalled.xy).w >= 0.0);
}

// From 0 to 3. Each tile starts at random, so that no moving surface keeps pace with the rests.
fn beat_of(cell: vec2u) -> u32 {
    return (hash_at(cell / TILE_CELLS, 2u) + gather_view.age) % 4u;
}

// The index of a cell's first sample in this frame. Every fourth point of an even sequence is not even, so in a cell
// that rests each beat has a sequence of its own.
fn first_sample(cell: vec2u, rays: u32, may_rest: bool) -> u32 {
    return select(gather_view.age, gather_view.age / 4u + ((beat_of(cell) + 1u) << 12u), may_rest) * rays;
}
