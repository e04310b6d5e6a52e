// The debug views of indirect light. Unlike the others they are radiance, and so are exposed.
fn debug_light(pixel: vec2f, depth: f32, normal: vec3f) -> vec4f {
    let start = view_unproject(pixel, 1.0);
    let ray = -view_to_eye(start);
    var color = vec4f(sh_sky_background(ray), 0.0);
    var length = 1e30;
    if depth > 0.0 {
        let sight = view_sight(view_unproject(pixel, depth), pixel);
        color = vec4f(grid_light(ShPoint(sight.origin, sight.relative, normal, sight.to_eye, normal), sight.cell).irradiance / PI, 1.0);
        length = distance(sight.relative, start);
    }
    if view.debug == DEBUG_PROBES {
        let ball = sh_probe_ball(view.origin, start, ray, length);
        color = select(vec4f(color.rgb * 0.3, color.a), vec4f(ball.irradiance / PI, 1.0), ball.distance < length);
    }
    return vec4f(pre_expose(color.rgb), color.a);
}
