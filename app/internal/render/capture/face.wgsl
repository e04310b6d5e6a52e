struct Face {
    clip_from_relative: mat4x4f,
    relative_from_clip: mat4x4f,
    viewport: vec4u, // its corner and its size
    origin: vec3f,
}

// A captured pixel is the G-buffer's four words. A capture has no exposure, so its emission has
// 8 bits a channel and a float's whole exponent. All zeros are the back of a one-sided surface.
fn capture_pack(surface: Surface) -> vec4u {
    var glowing = surface;
    glowing.unlit = false; // to other things, its colour is light
    let packed = gbuffer_pack(glowing, true);
    let glow = clamp(surface.emissive, vec3f(), vec3f(1e37));
    // A little over the largest channel, so that rounding cannot carry into a ninth bit.
    let exponent = max(bitcast<u32>(max(glow.r, max(glow.g, glow.b)) * 1.002) >> 23u, 8u);
    let digits = vec3u(round(glow * bitcast<f32>((261u - exponent) << 23u)));
    return vec4u(packed.core, digits.r | (digits.g << 8u) | (digits.b << 16u) | (exponent << 24u), packed.extra.y);
}

fn capture_unpack(words: vec4u) -> Surface {
    var surface = gbuffer_unpack_core(words.xy);
    gbuffer_unpack_extra(&surface, vec2u(0u, words.w));
    surface.emissive = vec3f((vec3u(words.z) >> vec3u(0u, 8u, 16u)) & vec3u(255u)) * bitcast<f32>(((words.z >> 24u) - 7u) << 23u);
    return surface;
}
