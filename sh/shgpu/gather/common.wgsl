// What the passes and the host's shader share. Positions are relative to the camera.

struct GatherView {
    unused: vec4u,
    relative_from_clip: mat4x4f,
    clip_from_relative: mat4x4f,
    previous_from_relative: mat4x4f, // to the last frame's clip space, with this frame's jitter
    eye: vec3f, // in the tracer's space
    pixel_angle: f32, // a pixel is this wide at a distance of 1,
    forward: vec3f,
    pixel_side: f32, // or this wide at any, if the view is orthographic
    moved: vec3f, // the camera's step since the last frame
    sky_depth: f32,
    size: vec2u,
    cells: vec2u, // diffuse light is gathered once in each cell,
    stride: u32, // which has this many pixels a side,
    rays: u32, // with this many rays
    age: u32, // frames since the view started afresh
    continues: u32, // from a history
    has_motion: u32,
    jittered: u32, // otherwise than in the last frame
    has_grain: u32,
    layer: u32, // from 1 if the textures are a layer's, of which only reflections are wanted
    fewest_jobs: u32, // of an invocation that traces
    warm_steps: u32, // after which the history and the cache stand for the rest of a path, or 0 if they cannot yet
    pace: u32,
}

@group(GATHER_GROUP) @binding(GATHER_BINDING) var<uniform> gather_view: GatherView;

fn gather_unproject(pixel: vec2u, depth: f32) -> vec3f {
    let ndc = ((vec2f(pixel) + 0.5) / vec2f(gather_view.size) * 2.0 - 1.0) * vec2f(1.0, -1.0);
    let point = gather_view.relative_from_clip * vec4f(ndc, depth, 1.0);
    return point.xyz / point.w;
}

// The width of a pixel at a position.
fn gather_footprint(position: vec3f) -> f32 {
    return gather_view.pixel_side + gather_view.pixel_angle * abs(dot(position, gather_view.forward));
}

fn gather_luminance(color: vec3f) -> f32 {
    return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}

// Light is stored as the upper halves of floats. Those have every float's range, so no exposure is needed.
fn gather_unpack(words: vec2u) -> vec4f {
    return bitcast<vec4f>(vec4u(words << vec2u(16u), words & vec2u(0xffff0000u)));
}

// The surface that stands for a cell.
struct GatherGuide {
    position: vec3f,
    normal: vec3f,
    plane: vec3f, // the normal of the geometry, roughly
    present: bool,
}

fn gather_guide(texel: vec4u) -> GatherGuide {
    return GatherGuide(bitcast<vec3f>(texel.xyz), gather_unfold(texel.w, 10u), gather_unfold(texel.w >> 20u, 6u), texel.w != 0u);
}

// An octahedral direction of some bits each way. A code of 0 is left free, and the axes are exact.
fn gather_unfold(word: u32, bits: u32) -> vec3f {
    let middle = f32(1u << (bits - 1u));
    let flat = (vec2f(vec2u(word, word >> bits) & vec2u((1u << bits) - 1u)) - middle) / (middle - 1.0);
    let z = 1.0 - abs(flat.x) - abs(flat.y);
    return normalize(vec3f(flat - sign(flat) * max(-z, 0.0), z));
}

// From 0 to 1. A cell with rays to spare needs its neighbours less, and takes light only from those most like it.
fn gather_strictness() -> f32 {
    return min(f32(gather_view.rays - 1u) / 4.0, 1.0);
}

// From 1 for a point on a plane to 0 for one that is on another surface.
fn gather_on_plane(plane: vec3f, offset: vec3f, footprint: f32) -> f32 {
    return saturate(1.0 - abs(dot(plane, offset)) / (0.25 * length(offset) + mix(1.0, 0.3, gather_strictness()) * footprint));
}

fn gather_alike(a: vec3f, b: vec3f) -> f32 {
    let share = saturate(1.0 - mix(2.0, 4.0, gather_strictness()) * (1.0 - dot(a, b)));
    return share * share;
}
