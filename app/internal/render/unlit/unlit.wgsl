@group(1) @binding(3) var together: texture_2d<f32>;
@group(1) @binding(4) var radiance: texture_storage_2d<rgba16float, write>;
@group(1) @binding(5) var unlit: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn split(@builtin(global_invocation_id) id: vec3u) {
    if any(vec2f(id.xy) >= view.size) {
        return;
    }
    let surface = gbuffer_surface(id.xy);
    let shows = surface.unlit && gbuffer_depth_at(vec2i(id.xy)) > 0.0;
    textureStore(radiance, id.xy, select(textureLoad(together, id.xy, 0), vec4f(0.0, 0.0, 0.0, 1.0), shows));
    textureStore(unlit, id.xy, select(vec4f(), vec4f(surface.emissive, 1.0), shows));
}
