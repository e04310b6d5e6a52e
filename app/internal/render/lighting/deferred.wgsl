@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn deferred(@builtin(global_invocation_id) id: vec3u) {
    let depth = depth_or_sky(id.xy);
    if depth != 0.0 {
        let pixel = vec2f(id.xy) + 0.5;
        let surface = gbuffer_surface(id.xy);
        let sight = view_sight(view_unproject(pixel, depth), pixel);
        let lit = shade_stack(stack_of(surface, gbuffer_layering(id.xy), 0.0, sight.to_eye), surface.occlusion, sight);
        textureStore(radiance, id.xy, vec4f(pre_expose(lit), 1.0));
    }
}

// The same without the indirect light that gathered.wgsl adds.
@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn direct(@builtin(global_invocation_id) id: vec3u) {
    let depth = depth_or_sky(id.xy);
    if depth == 0.0 {
        return;
    }
    let pixel = vec2f(id.xy) + 0.5;
    let surface = gbuffer_surface(id.xy);
    let sight = view_sight(view_unproject(pixel, depth), pixel);
    let stack = stack_of(surface, gbuffer_layering(id.xy), 0.0, sight.to_eye);
    var lit = stack.emissive;
    if NEEDS_LAYERS && any(stack.back > vec3f()) {
        lit += indirect_light(stack_lobe(stack, BACK_LOBE), sight) * surface.occlusion;
    }
    for (var lobe = BASE_LOBE; lobe < LOBES; lobe++) {
        let brdf = stack_lobe(stack, lobe);
        if reflects(brdf) {
            lit += direct_light(brdf, sight);
        }
    }
    textureStore(radiance, id.xy, vec4f(pre_expose(lit), 1.0));
}

// Returns the depth of a pixel that has a surface. Otherwise it draws the sky, whose alpha of 0 tells metering
// that there is no geometry, and returns 0.
fn depth_or_sky(pixel: vec2u) -> f32 {
    if any(pixel >= vec2u(view.size)) {
        return 0.0;
    }
    let depth = gbuffer_depth_at(vec2i(pixel));
    if depth == 0.0 {
        let ray = -view_to_eye(view_unproject(vec2f(pixel) + 0.5, 1.0));
        let below = -view_to_eye(view_unproject(vec2f(pixel) + vec2f(0.5, 1.5), 1.0));
        textureStore(radiance, pixel, vec4f(pre_expose(sh_sky_view(ray, distance(ray, below))), 0.0));
    }
    return depth;
}
