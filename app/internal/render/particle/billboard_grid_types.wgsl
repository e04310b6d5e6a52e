// A lit billboard's samples of light, which lie evenly over its rectangle on the screen.
struct Grid {
    corner: vec2f, // in pixels
    size: vec2f,
    counts: vec2u,
    first: u32,
}

// The samples are in one row, which the texture wraps.
fn sample_texel(index: u32) -> vec2u {
    return vec2u(index % SAMPLES_A_ROW, index / SAMPLES_A_ROW);
}

struct LitGrid {
    grid: Grid,
    quad: ParticlesQuad,
    radius: f32,
}
