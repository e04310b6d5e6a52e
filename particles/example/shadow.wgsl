@group(0) @binding(0) var<uniform> sun_from_world: mat4x4f;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> ParticlesBillboard {
    return particles_caster(index, vec3f(), sun_from_world);
}

@fragment
fn fragment(b: ParticlesBillboard) {
    if !particles_caster_covers(b) {
        discard;
    }
}
