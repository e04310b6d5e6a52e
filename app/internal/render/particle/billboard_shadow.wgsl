@vertex
fn vertex(@builtin(vertex_index) index: u32) -> ParticlesBillboard {
    return particles_caster(index, shadowatlas_draw.origin, shadowatlas_draw.clip_from_relative);
}

@fragment
fn fragment(b: ParticlesBillboard) {
    if !particles_caster_covers(b) {
        discard;
    }
}

@fragment
fn on_canvas(b: ParticlesBillboard) {
    let texel = shadowatlas_fragment(b.clip);
    if particles_caster_covers(b) {
        shadowatlas_cast(texel);
    }
}
