// Receivers are culled by the layers that projectors reach, so the view's own are tested here.
fn if_seen(instance: InstancingInstance, clip: vec4f) -> vec4f {
    return select(OUT_OF_SIGHT, clip, (instance.layers & view.layers) != 0u);
}

@vertex
fn whole(@builtin(instance_index) instance_index: u32, @location(0) position: vec3f) -> @builtin(position) vec4f {
    let instance = instancing_get(instancing_slot(instance_index));
    return if_seen(instance, view.clip_from_relative * vec4f(instancing_position(instance, position, view.origin), 1.0));
}

@vertex
fn vertex(in: Vertex) -> Varyings {
    var out = material_vertex(in, view.origin, view.clip_from_relative);
    out.clip = if_seen(instancing_get(instancing_slot(in.instance_index)), out.clip);
    return out;
}

@fragment
fn fragment(in: Varyings, @builtin(front_facing) front_facing: bool) {
    cut_holes(in, front_facing);
}

fn cut_holes(in: Varyings, front_facing: bool) {
    material_mip_bias = view.mip_bias;
    material_jitter = view.jitter;
    if CUT {
        _ = material_surface(in, front_facing, view_to_eye(in.relative));
    } else {
        material_mask(material_color(in));
    }
}
