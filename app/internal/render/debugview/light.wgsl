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
        color = vec4f(color.rgb * 0.3, color.a);
        for (var i = 0u; i < sh_grids.count; i++) {
            probe_balls(sh_grids.list[i], start, ray, &length, &color);
        }
    }
    return vec4f(pre_expose(color.rgb), color.a);
}

// Walks a ray through a grid, and shows the first probe that it meets as a white ball.
fn probe_balls(grid: ShGrid, start: vec3f, ray: vec3f, length: ptr<function, f32>, color: ptr<function, vec4f>) {
    let origin = ((view.origin - grid.corner) + start) * grid.axes;
    let along = ray * grid.axes;
    let last = vec3f(grid.counts - 1u);
    let low = (-grid.spacing - origin) / along;
    let high = ((last + 1.0) * grid.spacing - origin) / along;
    let enter = max(largest(min(low, high)), grid.cell);
    let leave = -largest(-max(low, high));
    let radius = 0.1 * grid.cell;
    for (var i = 0u; i < 512u; i++) {
        let t = enter + 0.25 * grid.cell * f32(i);
        if !(t < min(leave, *length + grid.cell)) {
            break;
        }
        let cell = clamp(round((origin + along * t) / grid.spacing), vec3f(), last);
        let probe = sh_probe_in(grid, vec3u(cell));
        let to_centre = cell * grid.spacing + sh_probes[probe].offset - origin;
        let aside = to_centre - along * dot(to_centre, along);
        let hit = dot(to_centre, along) - sqrt(max(radius * radius - dot(aside, aside), 0.0));
        if dot(aside, aside) < radius * radius && sh_probes[probe].weight > 0.0 && hit > 0.0 && hit < *length {
            let normal = grid.axes * (along * hit - to_centre) / radius;
            let sun = sh_sky.sun_lux * sh_probes[probe].light[6].w * max(dot(normal, sh_sky.toward_sun), 0.0);
            *length = hit;
            *color = vec4f((sh_evaluate(sh_unpack(sh_probes[probe].light), normal) + sun) / PI, 1.0);
        }
    }
}
