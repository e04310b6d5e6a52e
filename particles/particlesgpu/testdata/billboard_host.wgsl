@vertex
fn vertex(@builtin(vertex_index) index: u32) -> ParticlesBillboard {
    return particles_billboard(index);
}

// Before a wall 10 m from the camera.
@fragment
fn color(b: ParticlesBillboard) -> @location(0) vec4f {
    let color = particles_billboard_color(b);
    return particles_billboard_blend(b, color.rgb, color.a * particles_billboard_fade(b, 10.0 + b.relative.z));
}

@fragment
fn normal(b: ParticlesBillboard) -> @location(0) vec4f {
    let ball = particles_billboard_ball(b);
    return vec4f(ball.normal, (10.0 + ball.relative.z) * f32(particles_billboard_lit(b)));
}
