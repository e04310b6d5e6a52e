struct Grids {
    totals: vec4u,
    lit: array<LitGrid>,
}

@group(GRID_GROUP) @binding(0) var<storage> grids: Grids;
@group(GRID_GROUP) @binding(1) var<storage> links: array<u32>;
@group(GRID_GROUP) @binding(2) var samples: texture_2d<f32>;

fn grid_of(index: u32) -> u32 {
    return links[index];
}

fn light_on(b: ParticlesBillboard) -> vec3f {
    let grid = grids.lit[b.key].grid;
    let at = clamp((b.clip.xy - grid.corner) * vec2f(grid.counts) / grid.size - 0.5, vec2f(), vec2f(grid.counts - 1u));
    let low = vec2u(at);
    let high = min(low + 1u, grid.counts - 1u);
    let top = grid.first + low.y * grid.counts.x;
    let bottom = grid.first + high.y * grid.counts.x;
    let t = fract(at);
    return mix(mix(sample_at(top + low.x), sample_at(top + high.x), t.x), mix(sample_at(bottom + low.x), sample_at(bottom + high.x), t.x), t.y);
}

fn sample_at(index: u32) -> vec3f {
    return textureLoad(samples, sample_texel(index), 0).rgb;
}
