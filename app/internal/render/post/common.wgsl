// What a view asks of the meter and the display in one frame.
struct Arguments {
    unused: u32,
    seconds: f32, // since the last frame, times the speed of adaptation
    is_cut: u32, // the frame does not follow on from the last
    dither: u32,
    is_fixed: u32,
    fixed_ev: f32,
    min_ev: f32,
    max_ev: f32,
    compensation: f32,
    local_strength: f32,
    bloom_share: f32, // of each pixel's light, which bloom takes from it and spreads
    contrast: f32,
    cube_min: vec3f,
    saturation: f32,
    cube_scale: vec3f,
    white_balance: mat4x4f,
}

// The pre-exposure that the frame was shaded with.
fn shaded_with(frame: Exposure, call: Arguments) -> f32 {
    return select(frame.pre, frame.pre_after_cut, call.is_cut != 0u);
}

// The factor from pre-exposed radiance to the picture, where white is 1. It cannot overflow a pixel.
fn display_gain(frame: Exposure, metered: Exposure, call: Arguments) -> f32 {
    let ev = select(metered.ev + call.compensation, call.fixed_ev, call.is_fixed != 0u);
    return exp2(clamp(ev, -60.0, 60.0)) / shaded_with(frame, call);
}

fn luminance_of(color: vec3f) -> f32 {
    return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}

// The slices of local exposure's grid are this many stops apart, from this many below white.
const LOCAL_SLICE_STOPS = 0.75;
const LOCAL_DARKEST = -9.0;

// Where a pre-exposed colour lies among the slices. By luminance alone, a bright blue would count as shade.
fn local_slice(color: vec3f, frame: Exposure, metered: Exposure, call: Arguments) -> f32 {
    let brightness = max(0.5 * (luminance_of(color) + peak_of(color)), 1e-30);
    let level = log2(brightness) + (metered.unbounded_ev - log2(shaded_with(frame, call)));
    return clamp((level - LOCAL_DARKEST) / LOCAL_SLICE_STOPS, 0.0, f32(LOCAL_SLICES - 1u));
}

// The part of an exposed colour that blooms. The limit keeps a lone glint from flashing a halo.
fn bloom_source(exposed: vec3f) -> vec3f {
    const LIMIT = 128.0;
    return exposed * (LIMIT / max(peak_of(exposed), LIMIT));
}

// The steps of Roberts's R2 sequence, in 32-bit fixed point.
const R2_STEPS = vec2u(3242174889u, 2447445414u);

// A pixel in one cell of a grid over a picture. Its place is fixed and irregular, so that samples neither
// flicker nor line up with a pattern.
fn pixel_in(cell: vec2u, grid: vec2u, size: vec2u) -> vec2u {
    let first = cell * size / grid;
    let extent = (cell + 1u) * size / grid - first;
    return first + (((((cell.y * grid.x + cell.x) * R2_STEPS) >> vec2u(16u)) * extent) >> vec2u(16u));
}
