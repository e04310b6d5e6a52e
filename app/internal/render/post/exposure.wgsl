struct Exposure {
    unused: u32,
    // What shading multiplies radiance by, to keep it inside half floats. Always a power of two.
    pre: f32,
    // The automatic exposure: picture = radiance * 2^ev.
    ev: f32,
    // 0 until the meter has seen light.
    has_seen_light: u32,
}
