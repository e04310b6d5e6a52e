@group(0) @binding(0) var layering: texture_storage_2d<rgba32uint, write>;

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn clear(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(layering)) {
        textureStore(layering, id.xy, vec4u());
    }
}
