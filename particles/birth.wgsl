// Births of one emitter in one frame, evenly spaced.
struct Run {
    // How many of the emitter's births in this frame are in this run and those before.
    end: u32,
    // The age of the run's last, at the end of the frame's steps, and the seconds between two.
    age: f32,
    interval: f32,
}

// The age, at the end of the frame's steps, of one of its births.
fn birth_age(emitter: u32, seniority: u32) -> f32 {
    let index = particles_emitters[emitter].fresh - 1u - seniority;
    var low = particles_emitters[emitter].first_run;
    var high = low + particles_emitters[emitter].runs - 1u;
    while low < high {
        let middle = (low + high) / 2u;
        if runs[middle].end > index {
            high = middle;
        } else {
            low = middle + 1u;
        }
    }
    let run = runs[low];
    return run.age + f32(run.end - 1u - index) * run.interval;
}

// A particle as it sets out, in its shape's space, at a speed of 1.
fn leave_shape(kind: u32, key: u32) -> ParticlesState {
    let shape = particles_kinds[kind].shape;
    let spread = select(particles_kinds[kind].spread, 0.5 * PARTICLES_TURN, shape == POINT || shape == SPHERE);
    var way = particles_direction(spread, particles_random(key, DRAW_DIRECTION), particles_random(key, DRAW_DIRECTION + 1u));
    let u = vec3f(particles_random(key, DRAW_PLACE), particles_random(key, DRAW_PLACE + 1u), particles_random(key, DRAW_PLACE + 2u));
    let radius = particles_kinds[kind].radius;
    let hole = particles_kinds[kind].inner_radius / max(radius, 1e-30);
    var place: vec3f;
    if shape == SPHERE {
        place = way * radius * pow(max(mix(hole * hole * hole, 1.0, u.x), 1e-30), 1.0 / 3.0);
    } else if shape == BOX {
        place = (u - 0.5) * particles_kinds[kind].box_size;
    } else {
        let turn = PARTICLES_TURN * (u.y - 0.5);
        let outward = vec3f(cos(turn), 0.0, sin(turn));
        place = outward * radius * sqrt(mix(hole * hole, 1.0, u.x));
        if shape == RING {
            way = outward * way.y + vec3f(-outward.z * way.z, way.x, outward.x * way.z);
        }
    }
    return ParticlesState(place, 0.0, way, 0u);
}

// A particle at its birth, which is age before the end of the frame's steps.
fn bear(page: ParticlesPage, key: u32, age: f32) -> ParticlesState {
    var state = leave_shape(page.kind, key);
    let turn = particles_kinds[page.kind].rotation;
    state.position = particles_rotate(turn, state.position) + particles_kinds[page.kind].offset;
    state.velocity = particles_rotate(turn, state.velocity) * particles_within(particles_kinds[page.kind].speed, key, DRAW_SPEED);
    if (particles_kinds[page.kind].look.flags & PARTICLES_LOCAL) == 0u {
        // Where the effect was at that moment, so that a fast one leaves an even trail.
        let e = particles_emitters[page.emitter];
        let back = saturate((age - e.lead) / max(e.elapsed, 1e-9));
        let last = select(e.last_rotation, -e.last_rotation, dot(e.last_rotation, e.rotation) < 0.0);
        let rotation = normalize(e.rotation + (last - e.rotation) * back);
        state.position = particles_rotate(rotation, state.position) + e.offset + (e.last_offset - e.offset) * back;
        state.velocity = particles_rotate(rotation, state.velocity);
    }
    return state;
}
