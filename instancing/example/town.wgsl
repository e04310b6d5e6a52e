struct Eye {
    // The camera's rotation and projection. Its translation is applied by instancing_position.
    clip_from_offset: mat4x4f,
    position: vec3f,
}

@group(0) @binding(0) var<uniform> eye: Eye;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) normal: vec3f,
    @location(1) albedo: vec3f,
}

@vertex
fn vertex(@location(0) position: vec3f, @location(1) normal: vec3f, @builtin(instance_index) index: u32) -> Varyings {
    let instance = instancing_get(instancing_slot(index));
    return Varyings(
        eye.clip_from_offset * vec4f(instancing_position(instance, position, eye.position), 1.0),
        instancing_normal(instance, normal),
        pow(unpack4x8unorm(instance.data.x).rgb, vec3f(2.2)),
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let sun = vec3f(0.95, 0.85, 0.7) * max(dot(in.normal, normalize(vec3f(0.1, 0.7, 0.7))), 0.0);
    let sky = vec3f(0.25, 0.3, 0.4) * (0.7 + 0.3 * in.normal.y);
    return vec4f(in.albedo * (sun + sky), 1.0);
}
