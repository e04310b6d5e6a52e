struct Eye {
    clip_from_offset: mat4x4f,
    position: vec3f,
    push_metres: f32,
}

@group(0) @binding(0) var<uniform> eye: Eye;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) slot: u32,
}

// Pushes each instance in a direction of its own.
@vertex
fn vertex(@location(0) position: vec3f, @builtin(instance_index) index: u32) -> Varyings {
    let slot = instancing_slot(index);
    let push = eye.push_metres * normalize(sin(f32(slot) * vec3f(1.0, 2.3, 5.1) + 1.0));
    let offset = instancing_position(instancing_get(slot), position, eye.position) + push;
    return Varyings(eye.clip_from_offset * vec4f(offset, 1.0), slot);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec2f {
    return vec2f(in.clip.z, f32(in.slot));
}
