fn grid_of(index: u32) -> u32 {
    return 0u;
}

fn light_on(b: ParticlesBillboard) -> vec3f {
    return ball_light(particles_billboard_ball(b), b.clip.xy);
}
