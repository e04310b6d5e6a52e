// A billboard in the picture.
struct ParticlesSprite {
    // From `across` and 1 to clip space, but with x and y in pixels.
    projection: mat3x4f,
    quad: ParticlesQuad,
    color: vec4f,
    frames: vec4f,
    cell: vec4f,
    radius: f32,
    softness: f32,
    flags: u32,
    key: u32,
}

const PARTICLES_MASK_WORDS = PARTICLES_MOST_BINNED / 32u;

// Each column of tiles, and then each row, has a mask with a bit for each billboard that reaches it. A tile's billboards
// are in both of its masks. That keeps their order, and takes far less memory than a mask for each tile.
struct ParticlesBins {
    size: vec2u, // of the picture
    count: u32,
    // The first column and row of each billboard's tiles, and the last.
    spans: array<vec4u, PARTICLES_MOST_BINNED>,
    sprites: array<ParticlesSprite, PARTICLES_MOST_BINNED>,
    masks: array<array<u32, PARTICLES_MASK_WORDS>>,
}

fn particles_tile_columns(size: vec2u) -> u32 {
    return (size.x + PARTICLES_TILE - 1u) / PARTICLES_TILE;
}
