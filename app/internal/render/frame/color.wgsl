const HALF_MAX = 65504.0;
const INFINITY_BITS = 0x7f800000u;

// Turns NaN and negative channels to 0, and infinite ones to the largest half float. It tests bits
// because a compiler may assume that floats are finite.
fn sanitize(color: vec3f) -> vec3f {
    return select(min(color, vec3f(HALF_MAX)), vec3f(0.0), bitcast<vec3u>(color) > vec3u(INFINITY_BITS));
}

fn peak_of(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

fn srgb_from_linear(color: vec3f) -> vec3f {
    return select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, 12.92 * color, color <= vec3f(0.0031308));
}

fn linear_from_srgb(color: vec3f) -> vec3f {
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

// Three channels of 9 bits, and an exponent of 5.
fn pack_shared_exponent(color: vec3f) -> u32 {
    // A little over the largest channel, so that rounding cannot carry into a tenth bit.
    let top = peak_of(color) * 1.001;
    let exponent = clamp(i32(bitcast<u32>(top) >> 23u) - 111, 0, 31);
    let digits = vec3u(round(color * exp2(f32(24 - exponent))));
    return digits.r | (digits.g << 9u) | (digits.b << 18u) | (u32(exponent) << 27u);
}

fn unpack_shared_exponent(word: u32) -> vec3f {
    return vec3f((vec3u(word) >> vec3u(0u, 9u, 18u)) & vec3u(511u)) * exp2(f32(word >> 27u) - 24.0);
}
