@group(SHADING_GROUP) @binding(SHADING_BINDING) var albedo_table: texture_2d<f32>;
@group(SHADING_GROUP) @binding(SHADING_BINDING + 1) var albedo_sampler: sampler;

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
    if all(brdf.specular_f90 + brdf.diffuse == vec3f()) {
        return surface.emissive;
    }
    return surface.emissive + direct_light(brdf, sight) + indirect_light(brdf, surface, sight);
}

fn direct_light(brdf: Brdf, sight: Sight) -> vec3f {
    var sum = vec3f();
    for (var i = 0u; i < view.sun_count; i++) {
        let to_light = suns[i].back;
        let n_dot_l = dot(brdf.normal, to_light);
        if n_dot_l > 0.0 {
            let lit = shadowatlas_sun(i, sight.origin, sight.relative, brdf.normal);
            sum += suns[i].intensity * lit * brdf_reflect(brdf, to_light, n_dot_l);
        }
    }
    var reaching = cluster_begin_lights(sight.cell);
    while cluster_next(&reaching) {
        let lamp = &lamps[reaching.index - FIRST_LAMP];
        let offset = ((*lamp).position - sight.origin) - sight.relative;
        let distance2 = dot(offset, offset);
        let reach2 = distance2 * (*lamp).inverse_range2;
        let facing = dot(brdf.normal, offset);
        if reach2 < 1.0 && facing > 0.0 {
            let inverse_distance = inverseSqrt(max(distance2, 1e-12));
            let to_light = offset * inverse_distance;
            let cone = saturate(dot((*lamp).back, to_light) + (*lamp).cone_offset);
            var falloff = (1.0 - reach2 * reach2) * cone * cone * inverse_distance * inverse_distance;
            if falloff > 0.0 && (*lamp).shadow != 0u {
                falloff *= shadowatlas_lamp((*lamp).shadow, -offset, brdf.normal, -(*lamp).back);
            }
            if falloff > 0.0 {
                sum += (*lamp).intensity * falloff * brdf_reflect(brdf, to_light, facing * inverse_distance);
            }
        }
    }
    return sum;
}
