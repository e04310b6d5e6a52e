// What casters do in any stage.

// On a coarse, smooth mesh the last triangle that faces the light would shade the next, which its normals say
// is still lit. So the vertices between them slide away from the light, to where the true curve turns from
// it. Seen from the light nothing moves, so the shadow keeps its outline. Returns the clip position.
fn slid(instance: InstancingInstance, relative: vec3f, normal: vec4f, m: mat4x4f) -> vec4f {
    var away = vec3f();
    if normal.w > 0.0 {
        let to_light = instancing_unit(select(-relative, vec3f(m[0].z, m[1].z, m[2].z), m[3].w == 1.0));
        let packed = round(normal.w * 32767.0) / BEND_STEPS;
        let bend = fract(packed);
        let radius = exp2(floor(packed) / RADIUS_STEPS - RADIUS_EXPONENT) * length(to_light * instancing_axes(instance));
        let facing = dot(instancing_normal(instance, normal.xyz), to_light);
        away = to_light * (radius * max(min(1.5 * facing, 3.0 * bend - 1.5 * facing), 0.0));
    }
    return m * vec4f(relative - away, 1.0);
}

// Discards what casts no shadow.
fn cut_holes(in: Varyings, front_facing: bool) {
    if CUT {
        // A shadow serves every camera, so hooks see the surface head on.
        let steps = position_steps(in);
        _ = material_surface(in, front_facing, instancing_unit(cross(steps[1], steps[0])));
    } else {
        material_mask(material_color(in));
    }
}
