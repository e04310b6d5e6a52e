@vertex
fn vertex(@builtin(vertex_index) index: u32) -> ParticlesBillboard {
    var b = particles_billboard(index);
    b.key = grid_of(index / 6u);
    return b;
}

@fragment
fn fragment(b: ParticlesBillboard) -> Lit {
    let light = shade_billboard(b, particles_billboard_color(b), textureLoad(opaque_depth, vec2u(b.clip.xy), 0).x);
    if all(light.radiance == vec4f()) {
        discard;
    }
    return light;
}
