@vertex
fn vertex(in: Vertex) -> Varyings {
    return material_vertex(in, view.origin, view.clip_from_relative);
}

@fragment
fn fragment(in: Varyings, @builtin(front_facing) front_facing: bool) -> @location(0) vec4f {
    let surface = material_surface(in, front_facing, view_to_eye(in.relative));
    if FADING && surface.alpha >= SOLID_ALPHA {
        discard; // the G-buffer has it
    }
    return vec4f(pre_expose(shade(surface, view_sight(in.relative, in.clip.xy))), 1.0) * saturate(surface.alpha);
}
