@group(1) @binding(0) var<storage, read> points: array<array<vec3f, 2>>;
@group(1) @binding(1) var<storage, read_write> answers: array<vec3f>;

@compute @workgroup_size(64)
fn ask(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&points) {
        let p = points[id.x];
        answers[id.x] = sh_light(ShPoint(p[0], vec3f(), p[1], p[1], p[1])).irradiance / SH_PI;
    }
}
