// A particle at the end of its emitter's latest step, in the effect's space if it is local.
struct ParticlesState {
    position: vec3f,
    age: f32,
    velocity: vec3f,
    // The normal of what it met in that step, as 3 snorm bytes, or 0. The top byte, once it has come to
    // rest, is the share of its life at which it stops spinning.
    contact: u32,
}

// Whose a page of slots is.
struct ParticlesPage {
    // Indices of the live emitter, or PARTICLES_NONE, and of its kind.
    emitter: u32,
    kind: u32,
    // The first slot of the emitter's range.
    first: u32,
    seed: u32,
}

// A live emitter in this frame.
struct ParticlesEmitter {
    // The effect's pose now, and in the frame before.
    rotation: vec4f,
    last_rotation: vec4f,
    offset: vec3f,
    // Seconds by which the stored state is ahead of the frame's moment: less than a step.
    lead: f32,
    last_offset: vec3f,
    // Seconds since the frame before.
    elapsed: f32,
    // Births so far, modulo 2^32, and modulo the capacity.
    born: u32,
    head: u32,
    // How many of the newest births may be alive, and how many are this frame's.
    filled: u32,
    fresh: u32,
    // Steps to take, and the effect's count of steps after them.
    steps: u32,
    clock: u32,
    // This frame's runs of births.
    first_run: u32,
    runs: u32,
}

// How an emitter's particles are drawn: see Billboard.
struct ParticlesLook {
    // PARTICLES_MESH, _ADDITIVE, _LIT, _SHADOWS, _RANDOM_FRAME and _LOCAL.
    flags: u32,
    stretch: f32,
    softness: f32,
    columns: u32,
    rows: u32,
    frame_rate: f32,
}

// An emitter of a system, which all its instances share: see Emitter.
struct ParticlesKind {
    gravity: vec3f,
    drag: f32,
    lifetime: vec2f,
    size: vec2f,
    capacity: u32,
    // Radians a metre, and turns a step in units of 2^-32.
    swirl_frequency: f32,
    swirl_rate: u32,
    swirl_strength: f32,
    look: ParticlesLook,
    speed: vec2f,
    angle: vec2f,
    spin: vec2f,
    rotation: vec4f,
    offset: vec3f,
    shape: u32,
    box_size: vec3f,
    spread: f32,
    radius: f32,
    inner_radius: f32,
    bounce: f32,
    friction: f32,
    collision_radius: f32,
    color_keys: u32,
    size_keys: u32,
    colors: array<vec4f, 8>,
    color_lives: array<f32, 8>,
    sizes: array<f32, 8>,
    size_lives: array<f32, 8>,
}
