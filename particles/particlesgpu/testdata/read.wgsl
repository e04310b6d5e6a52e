struct Seen {
    position: vec3f,
    size: f32,
    velocity: vec3f,
    angle: f32,
    color: vec4f,
    age: f32,
    life: f32,
    frame: f32,
    alive: u32,
}

@group(0) @binding(4) var<storage, read_write> seen: array<Seen>;

@compute @workgroup_size(64)
fn look(@builtin(global_invocation_id) id: vec3u) {
    let p = particles_get(id.x);
    seen[id.x] = Seen(p.position, p.size, p.velocity, p.angle, p.color, p.age, p.life, p.frame, u32(p.alive));
}
