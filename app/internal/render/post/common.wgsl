const HALF_MAX = 65504.0;
const INFINITY_BITS = 0x7f800000u;

// The arguments of one call of Meter or Display.
struct Call {
    unused: u32,
    seconds: f32, // negative to adapt at once
    fixed_ev: f32,
    is_fixed: u32,
    dither: u32,
}

// Turns NaN and negative channels to 0, and infinite ones to the largest half float. It tests bits
// because a compiler may assume that floats are finite.
fn sanitize(color: vec3f) -> vec3f {
    return select(min(color, vec3f(HALF_MAX)), vec3f(0.0), bitcast<vec3u>(color) > vec3u(INFINITY_BITS));
}

fn peak_of(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// The factor from pre-exposed radiance to the picture, where white is 1. It cannot overflow a pixel.
fn display_gain(frame: Exposure, metered: Exposure, call: Call) -> f32 {
    let ev = select(metered.ev, call.fixed_ev, call.is_fixed != 0u);
    return exp2(clamp(ev, -60.0, 60.0)) / frame.pre;
}

// The part of an exposed colour that blooms. The limit keeps a lone glint from flashing a halo.
fn bloom_source(exposed: vec3f) -> vec3f {
    const LIMIT = 128.0;
    return exposed * (LIMIT / max(peak_of(exposed), LIMIT));
}

fn srgb_from_linear(color: vec3f) -> vec3f {
    return select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, 12.92 * color, color <= vec3f(0.0031308));
}

fn linear_from_srgb(color: vec3f) -> vec3f {
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

// The steps of Roberts's R2 sequence, in 32-bit fixed point.
const R2_STEPS = vec2u(3242174889u, 2447445414u);
