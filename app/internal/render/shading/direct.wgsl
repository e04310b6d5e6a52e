fn sun_light(brdf: Brdf, sight: Sight) -> vec3f {
    var sum = vec3f();
    for (var i = 0u; i < view.sun_count; i++) {
        if NEEDS_SIZED_SUNS && suns[i].place.x > 0.0 {
            sum += sized_sun_light(brdf, sight, i, suns[i].place.x);
            continue;
        }
        let to_light = suns[i].back.xyz;
        let n_dot_l = dot(brdf.normal, to_light);
        if n_dot_l > 0.0 {
            var lit = 1.0;
            if NEEDS_SHADOWS {
                lit = shadowatlas_sun(i, sight.origin, sight.relative, brdf.normal);
            }
            sum += suns[i].intensity * brdf_reflect(brdf, lit, to_light, n_dot_l);
        }
    }
    return sum;
}

fn lamp_light(brdf: Brdf, sight: Sight) -> vec3f {
    var sum = vec3f();
    var reaching = cluster_begin_lights(sight.cell);
    while cluster_next(&reaching) {
        let lamp = &lamps[reaching.index - FIRST_LAMP];
        let place = (*lamp).place;
        let offset = (place.xyz - sight.origin) - sight.relative;
        let distance2 = dot(offset, offset);
        let reach2 = distance2 * abs(place.w);
        if NEEDS_SIZED_LAMPS && reach2 < 1.0 {
            let shape = lamp_shape(reaching.index - FIRST_LAMP);
            if shape.kind != SHAPE_NONE {
                sum += sized_lamp_light(brdf, sight, reaching.index - FIRST_LAMP, shape, offset);
                continue;
            }
        }
        let facing = dot(brdf.normal, offset);
        if !((reach2 < 1.0) & (facing > 0.0)) {
            continue;
        }
        let inverse_distance = inverseSqrt(max(distance2, 1e-12));
        let to_light = offset * inverse_distance;
        var falloff = (1.0 - reach2 * reach2) * inverse_distance * inverse_distance;
        // Loads cost this loop more than arithmetic does, and a point light can spare this one.
        var back = vec4f();
        if is_spot(place) {
            back = (*lamp).back;
            let cone = min(dot(back.xyz, to_light) + back.w, 1.0);
            if cone <= 0.0 {
                continue;
            }
            falloff *= cone * cone;
        }
        if NEEDS_SHADOWS && (*lamp).shadow != 0u {
            falloff *= shadowatlas_lamp((*lamp).shadow, -offset, brdf.normal, -back.xyz);
        }
        sum += (*lamp).intensity * brdf_reflect(brdf, falloff, to_light, facing * inverse_distance);
    }
    return sum;
}
