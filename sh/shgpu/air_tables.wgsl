// The two tables that hold for every hour.

// A cell's share of the way from the lowest elevation to the zenith, and its radius.
fn cell_of(id: vec2u) -> vec2f {
    let place = vec2f(id) / vec2f(textureDimensions(written) - 1u);
    return vec2f(place.x * place.x, SH_AIR_GROUND + place.y * place.y * (SH_AIR_TOP - SH_AIR_GROUND));
}

@compute @workgroup_size(8, 8)
fn optical_depth(@builtin(global_invocation_id) id: vec3u) {
    const STEPS = 40u;
    let cell = cell_of(id.xy);
    let up = mix(horizon(cell.y), 1.0, cell.x);
    let whole = heading(up, 0.0) * to_space(cell.y, up);
    var depth = vec3f();
    for (var i = 0u; i < STEPS; i++) {
        depth += step_of(cell.y, whole, i, STEPS).depth;
    }
    textureStore(written, id.xy, vec4f(depth, 0.0));
}

// The mean radiance at a point of a unit light that has been scattered once or more, as if evenly.
@compute @workgroup_size(8, 8)
fn scatter_often(@builtin(global_invocation_id) id: vec3u) {
    let cell = cell_of(id.xy);
    let radius = cell.y;
    let light = heading(mix(SH_AIR_LOWEST_LIGHT, 1.0, cell.x), 0.0);
    var once = vec3f();
    var again = vec3f();
    for (var i = 0u; i < SH_AIR_RINGS * SH_AIR_SECTORS; i++) {
        // Rings crowd towards the horizon, where twilight is.
        let s = (2.0 * f32(i / SH_AIR_SECTORS) + 1.0) / f32(SH_AIR_RINGS) - 1.0;
        let ray = heading(s * abs(s), SH_PI * (f32(i % SH_AIR_SECTORS) + 0.5) / f32(SH_AIR_SECTORS));
        let lands = ray.y < horizon(radius);
        let whole = ray * select(to_space(radius, ray.y), max(-radius * ray.y - half_chord(radius, ray.y, SH_AIR_GROUND), 0.0), lands);
        var through = vec3f(2.0 * abs(s) / f32(SH_AIR_RINGS * SH_AIR_SECTORS));
        for (var k = 0u; k < SH_AIR_SPHERE_STEPS; k++) {
            let here = step_of(radius, whole, k, SH_AIR_SPHERE_STEPS);
            let share = through * here.seen * (here.medium.rayleigh + here.medium.aerosol);
            once += share * lit(here.radius, dot(here.zenith, light)) / (4.0 * SH_PI);
            again += share;
            through *= exp(-here.depth);
        }
        let facing = dot(vec3f(0.0, radius, 0.0) + whole, light) / SH_AIR_GROUND;
        if lands && facing > 0.0 {
            once += through * lit(SH_AIR_GROUND, facing) * (facing * SH_AIR_PLANET_ALBEDO / SH_PI);
        }
    }
    textureStore(written, id.xy, vec4f(log(once / (1.0 - again) + SH_AIR_LEAST_SCATTERED), 0.0));
}
