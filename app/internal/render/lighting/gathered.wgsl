// Adds the indirect light that has been traced for each pixel.

@group(OWN_GROUP) @binding(OWN_BINDING) var direct_radiance: texture_2d<f32>;

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn gathered(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(view.size)) {
        return;
    }
    let depth = gbuffer_depth_at(vec2i(id.xy));
    let direct = textureLoad(direct_radiance, id.xy, 0);
    if depth == 0.0 {
        textureStore(radiance, id.xy, direct);
        return;
    }
    let surface = gbuffer_surface(id.xy);
    let relative = view_unproject(vec2f(id.xy) + 0.5, depth);
    let to_eye = view_to_eye(relative);
    let stack = stack_of(surface, gbuffer_layering(id.xy), 0.0, to_eye);
    var light = gather_light(id.xy, depth, surface.normal, lobe_direction(stack.base));
    if NEEDS_FOG {
        // A wide lobe is lit as the diffuse one is, by a sky that arrives undimmed.
        let sharpness = saturate(2.0 - 2.0 * surface.roughness / ROUGHEST_LAYER);
        let metres = gather_reflection(id.xy).a;
        if sharpness > 0.0 && metres > 0.0 {
            light.specular = mix(light.specular, fog_reflected(light.specular, relative, reflect(-to_eye, surface.normal), metres), sharpness);
        }
    }
    var indirect = stack.base.diffuse_albedo * light.diffuse + stack.base.specular_albedo * light.specular;
    // A smooth coat's reflection is added later.
    if NEEDS_LAYERS && stack.coat.roughness > ROUGHEST_LAYER {
        indirect += stack.coat.specular_albedo * light.diffuse;
    }
    let lit = select(direct.rgb / view.pre_exposure + indirect * surface.occlusion, light.diffuse, view.debug == DEBUG_INDIRECT);
    textureStore(radiance, id.xy, vec4f(pre_expose(lit), 1.0));
}
