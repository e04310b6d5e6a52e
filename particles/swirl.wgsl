// The acceleration of turbulence in a step: two octaves of the Arnold-Beltrami-Childress flow, which
// has no divergence, so particles neither gather nor thin out. The second is turned and scaled so
// that the sum does not repeat. Phases are integers, and stay exact however long an effect plays.
fn swirl(kind: u32, position: vec3f, clock: u32) -> vec3f {
    let phase = vec3f((vec3u(5u, 7u, 11u) * (clock * particles_kinds[kind].swirl_rate)) >> vec3u(8u)) * (PARTICLES_TURN / 16777216.0);
    let q = position * particles_kinds[kind].swirl_frequency;
    let turn = mat3x3f(0.36, -0.8, 0.48, 0.48, 0.6, 0.64, -0.8, 0.0, 0.6);
    let sum = flow(q + phase) + 0.5 * (flow(1.93 * (turn * q) - phase.zxy) * turn);
    return sum * (particles_kinds[kind].swirl_strength / (1.5 * sqrt(6.0)));
}

// Its length is at most the root of 6.
fn flow(q: vec3f) -> vec3f {
    return sin(q.zxy) + cos(q.yzx);
}
