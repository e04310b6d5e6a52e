// Lifts what is buried, once the snow has gone.

fn vertex(in: DecalVertex) -> vec3f {
    return vec3f(0.0, 0.5 * smoothstep(0.45, 0.9, in.decal.mask), 0.0);
}
