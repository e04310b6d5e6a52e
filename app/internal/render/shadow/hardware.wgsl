// A caster that is whole needs nothing but its positions.
@vertex
fn whole(@builtin(instance_index) instance_index: u32, @location(0) position: vec3f) -> @builtin(position) vec4f {
    let instance = instancing_get(instancing_slot(instance_index));
    return shadowatlas_draw.clip_from_relative * vec4f(instancing_position(instance, position, shadowatlas_draw.origin), 1.0);
}

@vertex
fn coarse(@builtin(instance_index) instance_index: u32, @location(0) position: vec3f, @location(1) normal: vec4f) -> @builtin(position) vec4f {
    let instance = instancing_get(instancing_slot(instance_index));
    return slid(instance, instancing_position(instance, position, shadowatlas_draw.origin), normal, shadowatlas_draw.clip_from_relative);
}

@vertex
fn vertex(in: Vertex) -> Varyings {
    var out = material_vertex(in, shadowatlas_draw.origin, shadowatlas_draw.clip_from_relative);
    let slot = instancing_slot(in.instance_index);
    if slot != INSTANCING_NONE {
        out.clip = slid(instancing_get(slot), out.relative, in.normal, shadowatlas_draw.clip_from_relative);
    }
    return out;
}

@fragment
fn fragment(in: Varyings, @builtin(front_facing) front_facing: bool) {
    cut_holes(in, front_facing);
}
