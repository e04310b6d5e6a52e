@vertex
fn vertex(in: Vertex) -> Varyings {
    return material_vertex(in, view.origin, view.clip_from_relative);
}

@fragment
fn fragment(in: Varyings, @builtin(front_facing) front_facing: bool) -> Packed {
    return gbuffer_pack(material_surface(in, front_facing), EXTENDED);
}
