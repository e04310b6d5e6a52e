// What a view asks of the meter and the display in one frame.
struct Arguments {
    unused: u32,
    seconds: f32, // negative to adapt at once
    fixed_ev: f32,
    is_fixed: u32,
    dither: u32,
}

// The factor from pre-exposed radiance to the picture, where white is 1. It cannot overflow a pixel.
fn display_gain(frame: Exposure, metered: Exposure, call: Arguments) -> f32 {
    let ev = select(metered.ev, call.fixed_ev, call.is_fixed != 0u);
    return exp2(clamp(ev, -60.0, 60.0)) / frame.pre;
}

// The part of an exposed colour that blooms. The limit keeps a lone glint from flashing a halo.
fn bloom_source(exposed: vec3f) -> vec3f {
    const LIMIT = 128.0;
    return exposed * (LIMIT / max(peak_of(exposed), LIMIT));
}

// The steps of Roberts's R2 sequence, in 32-bit fixed point.
const R2_STEPS = vec2u(3242174889u, 2447445414u);
