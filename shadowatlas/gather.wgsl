// Takes the place of compare.wgsl where the atlas may be a float texture, which no sampler compares.
@group(SHADOWATLAS_GROUP) @binding(SHADOWATLAS_BINDING) var shadowatlas_texture: texture_2d_array<f32>;
@group(SHADOWATLAS_GROUP) @binding(SHADOWATLAS_BINDING + 1u) var shadowatlas_sampler: sampler;

fn shadowatlas_stored(texel: vec2u, layer: u32) -> f32 {
    return textureLoad(shadowatlas_texture, texel, layer, 0).x;
}

// Weighs the four texels that meet at a corner, by their columns and rows.
fn shadowatlas_gather(corner: vec2f, layer: u32, depth: f32, x: vec2f, y: vec2f) -> f32 {
    let uv = corner * (1.0 / vec2f(textureDimensions(shadowatlas_texture)));
    let lit = step(textureGather(0, shadowatlas_texture, shadowatlas_sampler, uv, layer), vec4f(depth));
    return dot(vec2f(dot(lit.wz, x), dot(lit.xy, x)), y);
}

// Weights that sum to 1 only nearly would leave a lit point looking like an edge.
fn shadowatlas_whole(share: f32) -> f32 {
    return min(share * 1.000001, 1.0);
}

fn shadowatlas_compare(at: vec2f, layer: u32, depth: f32) -> f32 {
    let corner = floor(at + 0.5);
    let t = at + 0.5 - corner;
    return shadowatlas_whole(shadowatlas_gather(corner, layer, depth, vec2f(1.0 - t.x, t.x), vec2f(1.0 - t.y, t.y)));
}

fn shadowatlas_compare_block(second: vec2f, layer: u32, depth: f32, weights: mat4x2f) -> f32 {
    let x = transpose(weights)[0];
    let y = transpose(weights)[1];
    let top = shadowatlas_gather(second, layer, depth, x.xy, y.xy) + shadowatlas_gather(second + vec2f(2.0, 0.0), layer, depth, x.zw, y.xy);
    let bottom = shadowatlas_gather(second + vec2f(0.0, 2.0), layer, depth, x.xy, y.zw) + shadowatlas_gather(second + 2.0, layer, depth, x.zw, y.zw);
    return shadowatlas_whole(top + bottom);
}
