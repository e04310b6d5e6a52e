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
