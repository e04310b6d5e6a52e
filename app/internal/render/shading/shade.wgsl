@group(SHADING_GROUP) @binding(SHADING_BINDING) var dfg_table: texture_2d<f32>;
@group(SHADING_GROUP) @binding(SHADING_BINDING + 1) var dfg_sampler: sampler;

// Where a surface is, at origin + relative, and whence it is seen.
struct Sight {
    origin: vec3f,
    relative: vec3f,
    to_eye: vec3f,
    cell: ClusterCell,
}

// Of a surface in the view. `relative` is its position less the camera's.
fn view_sight(relative: vec3f, pixel: vec2f) -> Sight {
    return Sight(view.origin, relative, view_to_eye(relative), cluster_cell(pixel, view_distance(relative)));
}

// The radiance that leaves a surface towards the eye. Every pass that shades calls this.
fn shade(surface: Surface, sight: Sight) -> vec3f {
    let brdf = brdf_of(surface, sight.to_eye);
    if all(brdf.specular_albedo + brdf.diffuse == vec3f()) {
        return surface.emissive;
    }
    // Indirect light comes first, so that what only it needs takes no registers in the loop over lamps.
    let indirect = surface.emissive + indirect_light(brdf, surface, sight);
    return indirect + (sun_light(brdf, sight) + lamp_light(brdf, sight)) / PI;
}

fn sun_light(brdf: Brdf, sight: Sight) -> vec3f {
    var sum = vec3f();
    for (var i = 0u; i < view.sun_count; i++) {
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
