@group(0) @binding(1) var faces: texture_2d<f32>;
// The bits of the float that takes texels to radiance. Positive floats are ordered as their bits are.
@group(0) @binding(2) var<storage, read_write> scale: atomic<u32>;

const INFINITY_BITS = 0x7f800000u;

// The mean of the pixels that an output texel covers. A cube's faces are its cameras' pictures, mirrored.
fn seen(id: vec3u) -> vec4f {
    let side = textureDimensions(output).x;
    let step = textureDimensions(faces).y / side;
    let corner = vec2u((id.z + 1u) * side - 1u - id.x, id.y) * step;
    var mean = vec4f();
    for (var i = 0u; i < step * step; i++) {
        let pixel = textureLoad(faces, corner + vec2u(i % step, i / step), 0);
        mean += select(vec4f(), pixel, bitcast<vec4u>(pixel) < vec4u(INFINITY_BITS)) / f32(step * step);
    }
    return mean;
}

// Finds the scale at which the brightest texel just fits a half float.
@compute @workgroup_size(WORKGROUP_SIDE, WORKGROUP_SIDE)
fn measure(@builtin(global_invocation_id) id: vec3u) {
    let light = seen(id);
    let needed = bitcast<u32>(max(max(light.r, light.g), max(light.b, DIMMEST_PEAK)) / BRIGHTEST_TEXEL);
    if needed > atomicLoad(&scale) {
        atomicMax(&scale, needed);
    }
}

// Alpha becomes the share of sky, so that a closed room's stays exactly 0 through the filter.
@compute @workgroup_size(WORKGROUP_SIDE, WORKGROUP_SIDE)
fn load(@builtin(global_invocation_id) id: vec3u) {
    let light = seen(id);
    let open = 1.0 - light.a;
    store(id, vec4f(light.rgb / bitcast<f32>(atomicLoad(&scale)), select(0.0, open, open > 1e-5)));
}
