// A caster that is whole needs nothing but its positions.
@vertex
fn whole(@builtin(instance_index) instance_index: u32, @location(0) position: vec3f) -> @builtin(position) vec4f {
    let instance = instancing_get(instancing_slot(instance_index));
    return shadowatlas_draw.clip_from_relative * vec4f(instancing_position(instance, position, shadowatlas_draw.origin), 1.0);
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
