// The light that an atmosphere sheds, from its painted view.

fn painted(uv: vec2f) -> vec3f {
    return textureSampleLevel(panorama, linear, sh_air_uv(uv, hour.sun_u), 0.0).rgb;
}

const COLUMNS = 32u;
const COARSE = vec2u(COLUMNS, 16u);

// One coefficient of each column at a time.
var<workgroup> columns: array<vec3f, COLUMNS>;

// Fills the coarse panorama, a column a lane, and the harmonics. They need no window, as the sky has no sun in it.
@compute @workgroup_size(COARSE.x)
fn project(@builtin(local_invocation_index) lane: u32) {
    // A sunset's glow is much lower than a row.
    const TAPS = 4u;
    const ROWS = f32(TAPS * COARSE.y);
    var sum: ShCoefficients;
    for (var row = 0u; row < COARSE.y; row++) {
        var cell = vec4f();
        for (var tap = 0u; tap < TAPS; tap++) {
            let uv = (vec2f(vec2u(lane, TAPS * row + tap)) + 0.5) / vec2f(f32(COARSE.x), ROWS);
            let radius = sin(SH_PI * uv.y);
            let direction = vec3f(-radius * sin(2.0 * SH_PI * uv.x), cos(SH_PI * uv.y), radius * cos(2.0 * SH_PI * uv.x));
            let radiance = painted(uv);
            sum = sh_add(sum, sh_project(direction, radiance, radius * 2.0 * SH_PI * SH_PI / (f32(COARSE.x) * ROWS)));
            cell += vec4f(radiance, 1.0) * radius;
        }
        sky.coarse[row][lane] = cell.rgb / cell.w;
    }
    sum = sh_irradiance(sum);
    for (var k = 0u; k < 9u; k++) {
        columns[lane] = sum[k];
        workgroupBarrier();
        if lane == 0u {
            var total = vec3f();
            for (var i = 0u; i < COLUMNS; i++) {
                total += columns[i];
            }
            sky.irradiance[k] = total;
        }
        workgroupBarrier();
    }
    if lane == 0u {
        sky.aside = painted(vec2f(hour.sun_u + 0.25, 0.5));
    }
}

// The direction of a texel of one level of the cube.
fn normal_of(id: vec3u) -> vec3f {
    return normalize(face_axes(id.z) * vec3f((vec2f(id.xy) + 0.5) * 2.0 / f32(textureDimensions(level).x) - 1.0, 1.0));
}

@compute @workgroup_size(8, 8)
fn mirror(@builtin(global_invocation_id) id: vec3u) {
    textureStore(level, id.xy, id.z, vec4f(painted(sh_panorama_uv(normal_of(id))), 1.0));
}

// The other two levels. Their lobes are so wide that harmonics hold them, which unlike taps show no bands at a sunset.
@compute @workgroup_size(8, 8)
fn rough(@builtin(global_invocation_id) id: vec3u) {
    let normal = normal_of(id);
    let glossy = sh_evaluate(sh_scale_bands(sky.irradiance, vec3f(1.0, GLOSSY_LINEAR, GLOSSY_SQUARE)), normal) / SH_PI;
    let matte = sh_evaluate(sky.irradiance, normal) / SH_PI;
    // Three bands can dip below zero opposite a sunset.
    let least = 0.1 * SH_NORM_CONSTANT * sky.irradiance[0] / SH_PI;
    textureStore(level, id.xy, id.z, vec4f(max(select(matte, max(glossy, 0.5 * matte), textureDimensions(level).x == GLOSSY_SIDE), least), 1.0));
}
