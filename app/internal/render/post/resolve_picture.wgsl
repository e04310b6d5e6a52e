@group(0) @binding(0) var mean: texture_2d<f32>;
@group(0) @binding(1) var picture: texture_storage_2d<rgba8unorm, write>;

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn resolve(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(picture)) {
        textureStore(picture, id.xy, vec4f(srgb_from_linear(textureLoad(mean, id.xy, 0).rgb), 1.0));
    }
}
