@vertex
fn vertex(in: Vertex) -> Varyings {
    return material_vertex(in, view.origin, view.clip_from_relative);
}

@fragment
fn fragment(in: Varyings, @builtin(front_facing) front_facing: bool) -> Packed {
    return packed_surface(in, front_facing);
}

fn packed_surface(in: Varyings, front_facing: bool) -> Packed {
    let surface = material_surface(in, front_facing, view_to_eye(in.relative));
    // The forward pass draws what has faded, but debug views have none.
    if FADING && surface.alpha < SOLID_ALPHA && view.debug == 0u {
        discard;
    }
    return gbuffer_pack(surface, EXTENDED);
}
