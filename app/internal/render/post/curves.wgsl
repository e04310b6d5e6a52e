// Tone curves, from exposed light to linear colour between 0 and 1.

// What a dielectric reflects of white surroundings, head on.
const F90 = 0.04;

// The white that gloss lays over a colour. It is never more than the colour's smallest channel.
fn veil_of(color: vec3f) -> f32 {
    let x = min(min(color.r, min(color.g, color.b)), 2.0 * F90);
    return x - x * x / (4.0 * F90);
}

// Goes from `start` towards 1, with a slope of 1 at first.
fn shoulder(peak: f32, start: f32) -> f32 {
    return 1.0 - (1.0 - start) * (1.0 - start) / (peak + 1.0 - 2.0 * start);
}

// The Khronos PBR Neutral tone mapper, in the terms of its specification.
fn pbr_neutral(color: vec3f) -> vec3f {
    const KS = 0.8 - F90; // where compression starts
    const KD = 0.15; // how fast highlights lose their colour
    let offset = color - veil_of(color);
    let p = max(peak_of(offset), KS); // at KS the rest changes nothing
    let pn = shoulder(p, KS);
    let g = 1.0 / (KD * (p - pn) + 1.0);
    return mix(vec3f(pn), offset * (pn / p), g);
}

// Treats a colour's largest channel and its purity apart. Taking the veil off, as PBR Neutral does, makes
// colours vivid. Here that spares shade, which is no brighter than the veil itself.
fn natural(color: vec3f) -> vec3f {
    const SHADE = 0.075; // the peak at which half of the veil comes off
    // Midtones are a little steeper than light, and the toe takes that back, so that dark tones are kept.
    const SLOPE = 1.1;
    const TOE = 0.04;
    const SHOULDER = 0.65;
    const BLEACH = 0.16; // how fast highlights lose their colour
    let peak = max(peak_of(color), 1e-9);
    let lit = 1.0 - SHADE * SHADE / (min(peak, 1e9) * min(peak, 1e9) + SHADE * SHADE);
    let veil = lit * veil_of(color);
    let ratios = (color - veil) / (peak - veil);
    let tone = SLOPE * peak - TOE * lit;
    let shown = min(tone, shoulder(max(tone, SHOULDER), SHOULDER));
    // White is mixed in at a gamma of 2. In linear light it would turn orange to pink, and blue to violet.
    let bleached = mix(vec3f(1.0), sqrt(max(ratios, vec3f(0.0))), 1.0 / (BLEACH * (tone - shown) + 1.0));
    return shown * bleached * bleached;
}
