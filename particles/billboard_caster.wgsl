// All that a shadow pass's vertex stage does. The matrix takes a position less `origin`, which for a
// perspective projection is the light's position.
fn particles_caster(vertex_index: u32, origin: vec3f, clip_from_relative: mat4x4f) -> ParticlesBillboard {
    let p = particles_get(vertex_index / 6u);
    if !p.alive {
        return ParticlesBillboard();
    }
    let rows = transpose(clip_from_relative);
    let parallel = all(rows[3].xyz == vec3f());
    // A lamp's axes are the same for all its faces. It looks down, where most shadows fall.
    let right = select(vec3f(1.0, 0.0, 0.0), normalize(rows[0].xyz), parallel);
    let up = select(vec3f(0.0, 0.0, -1.0), normalize(rows[1].xyz), parallel);
    let eye = ParticlesEye(vec4u(), clip_from_relative, origin, f32(parallel), right, 0.0, cross(right, up));
    return particles_corner(p, vertex_index % 6u, eye);
}

// Whether a shadow pass keeps a fragment. It keeps the share of texels that is the opacity, in
// Bayer's pattern, which a shadow filter turns into a partial shadow. Each particle shuffles the
// pattern, so that those behind each other add up. Call it before any branch.
fn particles_caster_covers(b: ParticlesBillboard) -> bool {
    let texel = vec2u(b.clip.xy);
    let mixed = texel.x ^ texel.y;
    let rank = ((mixed & 1u) << 3u) | ((texel.y & 1u) << 2u) | (mixed & 2u) | ((texel.y & 2u) >> 1u);
    return particles_billboard_color(b).a > f32((rank << 12u) ^ (b.key & 0xffffu)) / 65536.0;
}
