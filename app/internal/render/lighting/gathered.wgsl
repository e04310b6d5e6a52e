// Deferred shading whose indirect light has been traced for each pixel.
@compute @workgroup_size(TILE, TILE)
fn gathered(@builtin(global_invocation_id) id: vec3u) {
    let depth = depth_or_sky(id.xy);
    if depth == 0.0 {
        return;
    }
    let pixel = vec2f(id.xy) + 0.5;
    let surface = gbuffer_surface(id.xy);
    let sight = view_sight(view_unproject(pixel, depth), pixel);
    let brdf = brdf_of(surface, sight.to_eye);
    let light = gather_light(id.xy, depth, surface.normal, lobe_direction(brdf, surface.roughness));
    var lit = light.diffuse;
    if view.debug != DEBUG_INDIRECT {
        lit = surface.emissive + (brdf.diffuse_albedo * light.diffuse + brdf.specular_albedo * light.specular) * surface.occlusion;
        lit += direct_light(brdf, sight);
    }
    textureStore(radiance, id.xy, vec4f(pre_expose(lit), 1.0));
}
