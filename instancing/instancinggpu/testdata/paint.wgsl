struct Eye {
    clip_from_offset: mat4x4f,
    position: vec3f,
}

@group(0) @binding(0) var<uniform> eye: Eye;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) tag: vec2u,
}

@vertex
fn vertex(@location(0) position: vec3f, @builtin(instance_index) index: u32) -> Varyings {
    let slot = instancing_slot(index);
    let instance = instancing_get(slot);
    let offset = instancing_position(instance, position, eye.position);
    return Varyings(eye.clip_from_offset * vec4f(offset, 1.0), vec2u(slot, instance.data.x));
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec2u {
    return in.tag;
}
