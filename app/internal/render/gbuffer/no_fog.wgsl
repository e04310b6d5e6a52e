// What takes the place of fog.wgsl in clear air.

fn fog_to(pixel: vec2f, relative: vec3f) -> Air {
    return CLEAR_AIR;
}

fn fog_reflected(radiance: vec3f, start: vec3f, direction: vec3f, metres: f32) -> vec3f {
    return radiance;
}
