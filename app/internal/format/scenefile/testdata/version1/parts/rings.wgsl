struct Params {
    count: f32, // = 2: the rings from the centre to the edge
}

fn source(in: DecalSample) -> vec4f {
    return vec4f(vec3f(1.0), step(0.5, fract(length(in.local.xy) * params.count - decal_time())));
}
