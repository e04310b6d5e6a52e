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
    let stack = stack_of(surface, gbuffer_layering(id.xy), 0.0, sight.to_eye);
    var light = gather_light(id.xy, depth, surface.normal, lobe_direction(stack.base));
    if NEEDS_FOG {
        // A wide lobe is lit as the diffuse one is, by a sky that arrives undimmed.
        let sharpness = saturate(2.0 - 2.0 * surface.roughness / ROUGHEST_LAYER);
        let metres = gather_reflection(id.xy).a;
        if sharpness > 0.0 && metres > 0.0 {
            light.specular = mix(light.specular, fog_reflected(light.specular, sight.relative, reflect(-sight.to_eye, surface.normal), metres), sharpness);
        }
    }
    var lit = light.diffuse;
    if view.debug != DEBUG_INDIRECT {
        var indirect = stack.base.diffuse_albedo * light.diffuse + stack.base.specular_albedo * light.specular;
        // A smooth coat's reflection is added later.
        if NEEDS_LAYERS && stack.coat.roughness > ROUGHEST_LAYER {
            indirect += stack.coat.specular_albedo * light.diffuse;
        }
        if NEEDS_LAYERS && any(stack.back > vec3f()) {
            indirect += indirect_light(stack_lobe(stack, BACK_LOBE), sight);
        }
        lit = stack.emissive + indirect * surface.occlusion;
        for (var lobe = BASE_LOBE; lobe < LOBES; lobe++) {
            let brdf = stack_lobe(stack, lobe);
            if reflects(brdf) {
                lit += direct_light(brdf, sight);
            }
        }
    }
    textureStore(radiance, id.xy, vec4f(pre_expose(lit), 1.0));
}
