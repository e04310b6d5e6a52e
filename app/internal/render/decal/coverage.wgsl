struct Covered {
    unused: u32,
    layers: u32,
    everywhere: u32,
}

@group(1) @binding(0) var coverage: texture_storage_2d<r32float, write>;
@group(1) @binding(1) var<uniform> covered: Covered;

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn cover(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(coverage)) {
        var mask = f32(covered.everywhere);
        for (var rest = covered.layers; rest != 0u; rest &= rest - 1u) {
            mask = max(mask, decal_read(firstTrailingBit(rest), vec2f(id.xy) + 0.5).mask);
        }
        textureStore(coverage, id.xy, vec4f(mask));
    }
}
