struct Tap {
    direction: vec3f,
    weight: f32,
    level: f32,
}

@group(0) @binding(1) var linear: sampler;
@group(0) @binding(2) var source: texture_cube<f32>;
@group(0) @binding(3) var rougher: texture_cube<f32>;
@group(0) @binding(4) var<storage> taps: array<Tap>;

// Integrates a lobe about each texel. What the taps' weights lack of 1 comes from the rougher level.
@compute @workgroup_size(WORKGROUP_SIDE, WORKGROUP_SIDE)
fn convolve(@builtin(global_invocation_id) id: vec3u) {
    let normal = normalize(texel_point(id));
    // No texel's centre is on the Y axis, since sides are even.
    let tangent = normalize(vec3f(normal.z, 0.0, -normal.x));
    let world_from_lobe = mat3x3f(tangent, cross(normal, tangent), normal);
    var sum = vec4f();
    var total = 0.0;
    for (var i = 0u; i < arrayLength(&taps); i++) {
        let tap = taps[i];
        sum += textureSampleLevel(source, linear, world_from_lobe * tap.direction, tap.level) * tap.weight;
        total += tap.weight;
    }
    store(id, sum + textureSampleLevel(rougher, linear, normal, 0.0) * max(1.0 - total, 0.0));
}
