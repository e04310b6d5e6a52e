// The level of a prefiltered cube that holds a roughness.
fn sh_roughness_level(perceptual_roughness: f32, last_level: f32) -> f32 {
    let alpha = max(perceptual_roughness * perceptual_roughness, 1e-12);
    let level = last_level + log2(alpha) / log2(SH_ALPHA_RATIO);
    // Below level 1 the lobe fades into the mirror, in proportion to alpha.
    return select(exp2((level - 1.0) * log2(SH_ALPHA_RATIO)), level, level >= 1.0);
}
