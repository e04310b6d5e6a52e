// One invocation a slot, in workgroups of 256. Bindings 1 to 3 are in bindings.wgsl.

struct Frame {
    unused: vec4u,
    // The view of the depth buffer.
    view_from_world: mat4x4f,
    clip_from_view: mat4x4f,
    view_from_clip: mat4x4f,
    has_depth: u32,
    colliders: u32,
    slots: u32,
}

@group(0) @binding(0) var<storage, read_write> states: array<ParticlesState>;
@group(0) @binding(4) var<storage, read> runs: array<Run>;
@group(0) @binding(5) var<storage, read> colliders: array<Collider>;
// Cleared before each frame.
@group(0) @binding(6) var<storage, read_write> alive: atomic<u32>;
@group(0) @binding(7) var<uniform> frame: Frame;
@group(0) @binding(8) var depth_buffer: texture_2d<f32>;

var<workgroup> alive_here: atomic<u32>;

@compute @workgroup_size(256)
fn simulate(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
    if lane == 0u {
        atomicStore(&alive_here, 0u);
    }
    workgroupBarrier();
    if id.x < frame.slots {
        if update(id.x) {
            atomicAdd(&alive_here, 1u);
        }
    }
    workgroupBarrier();
    if lane == 0u {
        atomicAdd(&alive, atomicLoad(&alive_here));
    }
}

// Brings a slot to the end of the frame's steps, and returns whether it is alive at the frame's moment.
fn update(slot: u32) -> bool {
    let page = particles_pages[slot / PARTICLES_PAGE];
    let seniority = particles_seniority(page, slot);
    if seniority == PARTICLES_NONE {
        return false;
    }
    let key = particles_key(page, seniority);
    let lifetime = particles_within(particles_kinds[page.kind].lifetime, key, PARTICLES_DRAW_LIFETIME);
    let lead = particles_emitters[page.emitter].lead;
    var state: ParticlesState;
    var seconds: f32;
    if seniority < particles_emitters[page.emitter].fresh {
        seconds = birth_age(page.emitter, seniority);
        state = bear(page, key, seconds);
    } else {
        state = states[slot];
        seconds = f32(particles_emitters[page.emitter].steps) * STEP;
        if state.age == DEAD || seconds == 0.0 {
            return state.age - lead < lifetime;
        }
    }
    let age = state.age + seconds;
    let lives = age - lead < lifetime;
    if lives {
        state = travel(state, page, key, lifetime, seconds);
    }
    state.age = select(DEAD, age, lives);
    states[slot] = state;
    return lives;
}

// Moves a particle for the last seconds of the frame's steps. A newborn's first step is a part of one.
fn travel(before: ParticlesState, page: ParticlesPage, key: u32, lifetime: f32, seconds: f32) -> ParticlesState {
    let gravity = particles_kinds[page.kind].gravity;
    let drag = particles_kinds[page.kind].drag;
    let swirls = particles_kinds[page.kind].swirl_strength > 0.0;
    let collides = (particles_kinds[page.kind].look.flags & (COLLIDERS | DEPTH)) != 0u;
    var state = before;
    var left = seconds;
    while left > 0.0 {
        // With nothing but gravity and drag, any number of steps are one.
        let later = select(0.0, ceil(left / STEP) - 1.0, swirls || collides);
        let span = left - later * STEP;
        left = later * STEP;
        if swirls {
            state.velocity += swirl(page.kind, state.position, particles_emitters[page.emitter].clock - u32(later)) * span;
        }
        let start = state.position;
        state = particles_fly(state, gravity, drag, span);
        state.age += span;
        var rested = state.contact >> 24u;
        state.contact = 0u;
        if collides {
            let radius = particles_kinds[page.kind].collision_radius * particles_size(page.kind, key, state.age / lifetime);
            state = collide(state, start, page, radius);
            if rested == 0u && state.contact != 0u && length(state.velocity) < REST_SPEED {
                rested = u32(clamp(ceil(255.0 * state.age / lifetime), 1.0, 255.0));
            }
            state.contact |= rested << 24u;
        }
    }
    return state;
}
