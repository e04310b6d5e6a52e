// Alpha tells metering where there is geometry.
@compute @workgroup_size(TILE, TILE)
fn deferred(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2f(id.xy) + 0.5;
    if any(pixel > view.size) {
        return;
    }
    let depth = gbuffer_depth_at(vec2i(id.xy));
    if depth == 0.0 {
        let ray = -view_to_eye(view_unproject(pixel, 1.0));
        textureStore(radiance, id.xy, vec4f(pre_expose(sh_sky_background(ray)), 0.0));
        return;
    }
    let lit = shade(gbuffer_surface(id.xy), view_sight(view_unproject(pixel, depth), pixel));
    textureStore(radiance, id.xy, vec4f(pre_expose(lit), 1.0));
}
