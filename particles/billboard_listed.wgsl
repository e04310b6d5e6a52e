// How many of particles_list are in use.
@group(PARTICLES_GROUP) @binding(PARTICLES_BILLBOARD_BINDING + 5u) var<storage, read> particles_listed: u32;

// As particles_billboard_ball, for a place on a quad in metres from its centre.
fn particles_quad_ball(quad: ParticlesQuad, radius: f32, place: vec2f) -> ParticlesBall {
    var b = ParticlesBillboard();
    b.bulge = vec4f(quad.to_eye, radius);
    return particles_billboard_ball(particles_placed(b, quad, place / quad.half));
}
