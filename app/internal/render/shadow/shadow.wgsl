// A caster that is whole needs nothing but its positions.
@vertex
fn whole(@builtin(instance_index) instance_index: u32, @location(0) position: vec3f) -> @builtin(position) vec4f {
    let instance = instancing_get(instancing_slot(instance_index));
    return shadowatlas_draw.clip_from_relative * vec4f(instancing_position(instance, position, shadowatlas_draw.origin), 1.0);
}

// On a coarse, smooth mesh the last triangle that faces the light would shade the next, which its normals say
// is still lit. So the vertices between them slide away from the light, to where the true curve turns from
// it. Seen from the light nothing moves, so the shadow keeps its outline.
@vertex
fn coarse(@builtin(instance_index) instance_index: u32, @location(0) position: vec3f, @location(1) normal: vec4f) -> @builtin(position) vec4f {
    let instance = instancing_get(instancing_slot(instance_index));
    let relative = instancing_position(instance, position, shadowatlas_draw.origin);
    let m = shadowatlas_draw.clip_from_relative;
    let to_light = instancing_unit(select(-relative, vec3f(m[0].z, m[1].z, m[2].z), m[3].w == 1.0));
    let packed = round(normal.w * 32767.0) / BEND_STEPS;
    let bend = fract(packed);
    let radius = exp2(floor(packed) / RADIUS_STEPS - RADIUS_EXPONENT) * length((instance.rows * to_light).xyz);
    let facing = dot(instancing_normal(instance, normal.xyz), to_light);
    let slide = radius * max(min(1.5 * facing, 3.0 * bend - 1.5 * facing), 0.0);
    return m * vec4f(relative - to_light * slide, 1.0);
}

@vertex
fn vertex(in: Vertex) -> Varyings {
    return material_vertex(in, shadowatlas_draw.origin, shadowatlas_draw.clip_from_relative);
}

@fragment
fn fragment(in: Varyings, @builtin(front_facing) front_facing: bool) {
    if CUT {
        // A shadow serves every camera, so hooks see the surface head on.
        _ = material_surface(in, front_facing, instancing_unit(cross(dpdy(in.relative), dpdx(in.relative))));
    } else {
        material_mask(material_color(in));
    }
}
