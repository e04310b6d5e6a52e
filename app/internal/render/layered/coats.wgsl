@group(OWN_GROUP) @binding(0) var normals: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn coats(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(view.size)) {
        return;
    }
    let l = gbuffer_layering(id.xy);
    var normal = vec4f();
    var weight = vec3f();
    if l.coat > 0.0 && l.coat_roughness <= ROUGHEST_LAYER {
        let to_eye = view_to_eye(view_unproject(vec2f(id.xy) + 0.5, gbuffer_depth_at(vec2i(id.xy))));
        weight = coat_brdf(l, to_eye).specular_albedo * gbuffer_surface(id.xy).occlusion;
        normal = vec4f(l.coat_normal * clamp(largest(weight), 0.01, 1.0), l.coat_roughness);
    }
    textureStore(normals, id.xy, normal);
    textureStore(radiance, id.xy, vec4f(weight, 0.0));
}
