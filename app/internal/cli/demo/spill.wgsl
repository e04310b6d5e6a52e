// A blot that fills most of a box. Its ragged edge creeps.

fn source(in: DecalSample) -> vec4f {
    let drift = vec3f(0.0, 0.08 * decal_time(), 0.0);
    let ragged = 0.17 * decal_noise(1.6 * in.position + drift) + 0.06 * decal_noise(7.0 * in.position);
    let out = pow(dot(abs(in.local), in.local * in.local), 1.0 / 3.0);
    return vec4f(1.0, 1.0, 1.0, smoothstep(0.0, 0.03, 1.0 - ragged - out));
}
