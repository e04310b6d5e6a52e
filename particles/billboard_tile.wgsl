@group(PARTICLES_GROUP) @binding(PARTICLES_BILLBOARD_BINDING + 5u) var<storage, read> particles_bins: ParticlesBins;

const PARTICLES_LANES = PARTICLES_TILE * PARTICLES_TILE;

// Each lane fetches a word of the tile's mask. The second has a bit for each of those that is not zero.
var<workgroup> particles_words: array<u32, PARTICLES_LANES>;
var<workgroup> particles_filled: array<atomic<u32>, PARTICLES_LANES / 32u>;

fn particles_draw_tile(tile: vec2u, lane: u32) {
    let pixel = vec2f(tile * PARTICLES_TILE + vec2u(lane % PARTICLES_TILE, lane / PARTICLES_TILE)) + 0.5;
    let row = particles_tile_columns(particles_bins.size) + tile.y;
    for (var first = 0u; 32u * first < particles_bins.count; first += PARTICLES_LANES) {
        var word = 0u;
        if 32u * (first + lane) < particles_bins.count {
            word = particles_bins.masks[tile.x][first + lane] & particles_bins.masks[row][first + lane];
        }
        workgroupBarrier();
        particles_words[lane] = word;
        if lane < PARTICLES_LANES / 32u {
            atomicStore(&particles_filled[lane], 0u);
        }
        workgroupBarrier();
        if word != 0u {
            atomicOr(&particles_filled[lane / 32u], 1u << (lane % 32u));
        }
        workgroupBarrier();
        for (var part = 0u; part < PARTICLES_LANES / 32u; part++) {
            for (var filled = atomicLoad(&particles_filled[part]); filled != 0u; filled &= filled - 1u) {
                let at = 32u * part + firstTrailingBit(filled);
                for (var bits = particles_words[at]; bits != 0u; bits &= bits - 1u) {
                    particles_draw_sprite(32u * (first + at) + firstTrailingBit(bits), pixel);
                }
            }
        }
    }
}

fn particles_draw_sprite(index: u32, pixel: vec2f) {
    // Solves for the place on the quad that lies under the pixel, by Cramer's rule.
    let m = particles_bins.sprites[index].projection;
    let right = m[0].xy - pixel * m[0].w;
    let up = m[1].xy - pixel * m[1].w;
    let inverse = mat2x2f(up.y, -right.y, -up.x, right.x) * (1.0 / (right.x * up.y - right.y * up.x));
    let across = inverse * (pixel * m[2].w - m[2].xy);
    let clip = m * vec3f(across, 1.0);
    if !(all(abs(across) <= vec2f(1.0)) & (clip.z >= 0.0) & (clip.z <= clip.w)) {
        return;
    }
    let s = particles_bins.sprites[index];
    let flat = ParticlesBillboard(
        vec4f(pixel, clip.z / clip.w, 1.0 / clip.w), vec3f(), vec2f(), vec3f(), vec4f(s.quad.to_eye, s.radius), s.color, s.frames, s.cell, s.softness, s.flags, s.key,
    );
    let b = particles_placed(flat, s.quad, across);
    particles_fragment(b, particles_color_over(b, inverse * clip.w), index);
}
