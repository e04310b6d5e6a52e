// A pass has only the targets that it needs, and the other outputs go nowhere.
struct Drawn {
    @location(0) core: vec2u,
    @location(1) extra: vec2u,
    @location(5u - MOTION_TARGET) layers: u32,
    @location(MOTION_TARGET) motion: vec4f,
}

@vertex
fn vertex(in: Vertex) -> Passed {
    var out = material_vertex(in, view.origin, view.clip_from_relative);
    if MOVING {
        out.moved_by = material_moved_by(in, out, view.origin);
    }
    return passed_of(out);
}

@fragment
fn fragment(given: Passed, @builtin(front_facing) front_facing: bool) -> Drawn {
    let in = varyings_of(given);
    material_mip_bias = view.mip_bias;
    material_jitter = view.jitter;
    let surface = material_surface(in, front_facing, view_to_eye(in.relative));
    // Package oit draws what has faded, but debug views have none.
    if FADING && surface.alpha < SOLID_ALPHA && view.debug == 0u {
        discard;
    }
    let packed = gbuffer_pack(surface, EXTENDED);
    var out = Drawn(packed.core, packed.extra, material_layers(in), vec4f());
    if MOVING {
        out.core.x |= HAS_MOTION;
        out.motion = view_motion(vec4f(in.relative, 1.0), vec4f(in.relative + in.moved_by, 1.0));
    }
    return out;
}
