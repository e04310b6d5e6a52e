@group(PARTICLES_GROUP) @binding(PARTICLES_BINDING) var<storage, read> particles_states: array<ParticlesState>;

// A particle at the frame's moment, in the world. If it is not alive, all of it is zero.
struct ParticlesParticle {
    alive: bool,
    position: vec3f,
    velocity: vec3f,
    size: f32,
    // Radians about the line of sight, or about a mesh's own axis.
    angle: f32,
    // Linear, and not premultiplied.
    color: vec4f,
    // Seconds, and their share of the lifetime.
    age: f32,
    life: f32,
    // The flipbook's frame, from 0 to below columns * rows. The fraction is the way to the next.
    frame: f32,
    // For particles_random.
    key: u32,
    // Live.Kind of its emitter.
    kind: u32,
    look: ParticlesLook,
}

// The look of the emitter that owns a slot, or zeros if none does. It does not read the particle.
fn particles_look(slot: u32) -> ParticlesLook {
    let page = particles_pages[slot / PARTICLES_PAGE];
    if page.emitter == PARTICLES_NONE {
        return ParticlesLook();
    }
    return particles_kinds[page.kind].look;
}

// The particle in any slot of the pool.
fn particles_get(slot: u32) -> ParticlesParticle {
    var p = ParticlesParticle();
    let page = particles_pages[slot / PARTICLES_PAGE];
    let seniority = particles_seniority(page, slot);
    if seniority == PARTICLES_NONE {
        return p;
    }
    let key = particles_key(page, seniority);
    let stored = particles_states[slot];
    let lead = particles_emitters[page.emitter].lead;
    let lifetime = particles_within(particles_kinds[page.kind].lifetime, key, PARTICLES_DRAW_LIFETIME);
    if !(stored.age - lead < lifetime) {
        return p;
    }
    p.alive = true;
    p.key = key;
    p.kind = page.kind;
    p.look = particles_kinds[page.kind].look;
    p.age = max(stored.age - lead, 0.0);
    p.life = p.age / lifetime;
    p.size = particles_size(p.kind, key, p.life);
    p.color = particles_color(p.kind, p.life);
    let rested = stored.contact >> 24u;
    p.angle = particles_within(particles_kinds[p.kind].angle, key, PARTICLES_DRAW_ANGLE)
        + particles_within(particles_kinds[p.kind].spin, key, PARTICLES_DRAW_SPIN) * min(p.age, lifetime * select(f32(rested) / 255.0, 1.0, rested == 0u));
    p.frame = particles_frame(p);

    let now = particles_rewind(stored, p.kind, lead);
    p.position = now.position;
    p.velocity = now.velocity;
    if (p.look.flags & PARTICLES_LOCAL) != 0u {
        let rotation = particles_emitters[page.emitter].rotation;
        p.position = particles_rotate(rotation, p.position) + particles_emitters[page.emitter].offset;
        p.velocity = particles_rotate(rotation, p.velocity);
    }
    return p;
}

// Goes back along the last step. After a contact it keeps to the surface, so as never to show beneath it.
fn particles_rewind(stored: ParticlesState, kind: u32, lead: f32) -> ParticlesState {
    let drag = particles_kinds[kind].drag;
    let seconds = min(lead, PARTICLES_MAX_UNDRAG / max(drag, 1.0));
    var now = particles_fly(stored, particles_kinds[kind].gravity, drag, -seconds);
    if (stored.contact << 8u) != 0u {
        let normal = normalize(unpack4x8snorm(stored.contact).xyz);
        now.position -= normal * dot(normal, now.position - stored.position);
        now.velocity = stored.velocity;
    }
    return now;
}

fn particles_color(kind: u32, life: f32) -> vec4f {
    var color = particles_kinds[kind].colors[0];
    for (var i = 1u; i < particles_kinds[kind].color_keys; i++) {
        let share = particles_share(particles_kinds[kind].color_lives[i - 1u], particles_kinds[kind].color_lives[i], life);
        color = color * (1.0 - share) + particles_kinds[kind].colors[i] * share;
    }
    return color;
}

fn particles_frame(p: ParticlesParticle) -> f32 {
    let frames = f32(p.look.columns * p.look.rows);
    var frame = select(p.life * frames, p.age * p.look.frame_rate, p.look.frame_rate > 0.0);
    if (p.look.flags & PARTICLES_RANDOM_FRAME) != 0u {
        frame += floor(particles_random(p.key, PARTICLES_DRAW_FRAME) * frames);
    }
    return f32(u32(frame) % u32(frames)) + fract(frame);
}

// The first three rows of worldFromMesh for the particle in a slot, or zeros if it is not alive.
fn particles_transform(slot: u32) -> mat3x4f {
    let p = particles_get(slot);
    if !p.alive {
        return mat3x4f();
    }
    let axis = particles_direction(0.5 * PARTICLES_TURN,
        particles_random(p.key, PARTICLES_DRAW_AXIS), particles_random(p.key, PARTICLES_DRAW_AXIS + 1u));
    // Sines are precise only within half a turn of zero.
    let half = 0.5 * (p.angle - PARTICLES_TURN * round(p.angle / PARTICLES_TURN));
    var basis = particles_basis(vec4f(axis * sin(half), cos(half))) * p.size;
    if (p.look.flags & PARTICLES_LOCAL) != 0u {
        basis = particles_basis(particles_emitters[particles_pages[slot / PARTICLES_PAGE].emitter].rotation) * basis;
    }
    return transpose(mat4x3f(basis[0], basis[1], basis[2], p.position));
}

fn particles_basis(q: vec4f) -> mat3x3f {
    return mat3x3f(
        particles_rotate(q, vec3f(1.0, 0.0, 0.0)),
        particles_rotate(q, vec3f(0.0, 1.0, 0.0)),
        particles_rotate(q, vec3f(0.0, 0.0, 1.0)),
    );
}
