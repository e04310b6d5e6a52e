@group(0) @binding(0) var faces: texture_2d_array<f32>;
@group(0) @binding(1) var<storage, read_write> projected: array<ShCoefficients>;

// With fewer, the largest cube would pass lavapipe's limit on loops.
const THREADS = 256u;
const INFINITY_BITS = 0x7f800000u;

var<workgroup> partial: array<vec3f, THREADS>;

// A workgroup sums one cube.
@compute @workgroup_size(THREADS)
fn project(@builtin(workgroup_id) cube: vec3u, @builtin(local_invocation_index) thread: u32) {
    let side = textureDimensions(faces).x;
    let width = 2.0 / f32(side);
    var sum: ShCoefficients;
    for (var i = thread; i < side * side; i += THREADS) {
        let texel = vec2u(i % side, i / side);
        let point = vec3f((vec2f(texel) + 0.5) * width - 1.0, 1.0);
        let solid_angle = texel_solid_angle(point, width);
        for (var face = 0u; face < 6u; face++) {
            let radiance = textureLoad(faces, texel, 6u * cube.x + face, 0).rgb;
            if all((bitcast<vec3u>(radiance) & vec3u(INFINITY_BITS)) != vec3u(INFINITY_BITS)) {
                sum = sh_add(sum, sh_project(face_axes(face) * normalize(point), radiance, solid_angle));
            }
        }
    }
    // One coefficient at a time: all nine would not fit a workgroup's memory.
    for (var k = 0u; k < 9u; k++) {
        partial[thread] = sum[k];
        for (var stride = THREADS / 2u; stride > 0u; stride /= 2u) {
            workgroupBarrier();
            if thread < stride {
                partial[thread] += partial[thread + stride];
            }
        }
        if thread == 0u {
            projected[cube.x][k] = partial[0];
        }
        workgroupBarrier();
    }
}

// As two triangles (Van Oosterom and Strackee 1983). The difference of four corners' arctangents
// would lose a small texel in rounding.
fn texel_solid_angle(centre: vec3f, width: f32) -> f32 {
    let rising = vec3f(0.5, 0.5, 0.0) * width;
    let falling = vec3f(0.5, -0.5, 0.0) * width;
    return triangle_solid_angle(centre - rising, centre + rising, centre + falling, width)
        + triangle_solid_angle(centre - rising, centre + rising, centre - falling, width);
}

fn triangle_solid_angle(a: vec3f, b: vec3f, c: vec3f, width: f32) -> f32 {
    let l = vec3f(length(a), length(b), length(c));
    let tangent = width * width / (l.x * l.y * l.z + dot(a, b) * l.z + dot(a, c) * l.y + dot(b, c) * l.x);
    // A GPU's atan may be off by more than a small angle.
    return 2.0 * select(atan(tangent), tangent * (1.0 - tangent * tangent / 3.0), tangent < 0.05);
}
