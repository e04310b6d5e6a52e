@group(0) @binding(0) var mean: texture_2d<f32>;
@group(0) @binding(1) var hdr: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn resolve(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(hdr)) {
        textureStore(hdr, id.xy, textureLoad(mean, id.xy, 0));
    }
}
