// What simulating and reading particles share.

// PCG (Jarzynski and Olano, "Hash Functions for GPU Rendering", 2020).
fn particles_hash(x: u32) -> u32 {
    let state = x * 747796405u + 2891336453u;
    let word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}

// One of a particle's random numbers, from 0 to below 1. The library draws those below 16.
fn particles_random(key: u32, draw: u32) -> f32 {
    return f32(particles_hash(key + draw * 0x9e3779b9u) >> 8u) / 16777216.0;
}

fn particles_within(range: vec2f, key: u32, draw: u32) -> f32 {
    return range.x + (range.y - range.x) * particles_random(key, draw);
}

// How many births of its emitter came after that of the particle in a slot, or PARTICLES_NONE if
// the slot holds none that can be alive.
fn particles_seniority(page: ParticlesPage, slot: u32) -> u32 {
    if page.emitter == PARTICLES_NONE {
        return PARTICLES_NONE;
    }
    let capacity = particles_kinds[page.kind].capacity;
    let head = particles_emitters[page.emitter].head;
    let index = slot - page.first;
    let seniority = select(head + capacity, head, index < head) - 1u - index;
    return select(PARTICLES_NONE, seniority, index < capacity && seniority < particles_emitters[page.emitter].filled);
}

fn particles_key(page: ParticlesPage, seniority: u32) -> u32 {
    return particles_hash(page.seed ^ particles_hash(particles_emitters[page.emitter].born - 1u - seniority));
}

fn particles_rotate(q: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

// A direction within the angle spread of +Y, evenly from two random numbers.
fn particles_direction(spread: f32, u: f32, v: f32) -> vec3f {
    let sine = sin(0.5 * spread);
    let drop = 2.0 * sine * sine * u;
    let across = sqrt(max(drop * (2.0 - drop), 0.0));
    let turn = PARTICLES_TURN * (v - 0.5);
    return vec3f(across * cos(turn), 1.0 - drop, across * sin(turn));
}

// The state after some seconds of gravity and drag, in closed form. Seconds may be negative.
fn particles_fly(state: ParticlesState, gravity: vec3f, drag: f32, seconds: f32) -> ParticlesState {
    let x = drag * seconds;
    // The ways gone for a unit of speed and of acceleration. The series avoids cancellation.
    var fall = 0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x * (1.0 / 120.0 - x * (1.0 / 720.0 - x / 5040.0))));
    var coast = 1.0 - x * fall;
    if abs(x) > 0.4 {
        coast = (1.0 - exp(-x)) / x;
        fall = (1.0 - coast) / x;
    }
    var after = state;
    after.position += (state.velocity * coast + gravity * (fall * seconds)) * seconds;
    after.velocity += (gravity - drag * state.velocity) * (coast * seconds);
    return after;
}

fn particles_size(kind: u32, key: u32, life: f32) -> f32 {
    var scale = particles_kinds[kind].sizes[0];
    for (var i = 1u; i < particles_kinds[kind].size_keys; i++) {
        let share = particles_share(particles_kinds[kind].size_lives[i - 1u], particles_kinds[kind].size_lives[i], life);
        scale = mix(scale, particles_kinds[kind].sizes[i], share);
    }
    return scale * particles_within(particles_kinds[kind].size, key, PARTICLES_DRAW_SIZE);
}

// How far life is from one key of a curve to the next, from 0 to 1.
fn particles_share(a: f32, b: f32, life: f32) -> f32 {
    return select(saturate((life - a) / max(b - a, 1e-30)), 1.0, life >= b);
}
