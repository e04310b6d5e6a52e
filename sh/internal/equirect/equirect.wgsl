fn sh_panorama_uv(direction: vec3f) -> vec2f {
    let turn = 6.28318530717959;
    // atan2 is undefined where its second argument is zero, as at the poles and the horizon.
    let nudged = select(direction, vec3f(1e-12), abs(direction) < vec3f(1e-12));
    return vec2f(0.5 + atan2(nudged.x, -nudged.z) / turn, 2.0 * atan2(length(nudged.xz), nudged.y) / turn);
}
