// A blot that fills most of a sphere. Its ragged edge creeps.

fn source(in: DecalSample) -> vec4f {
    let drift = vec3f(0.0, 0.08 * decal_time(), 0.0);
    let ragged = 0.24 * decal_noise(1.4 * in.position + drift) + 0.07 * decal_noise(6.0 * in.position);
    return vec4f(1.0, 1.0, 1.0, smoothstep(0.0, 0.05, 1.0 - ragged - length(in.local)));
}
