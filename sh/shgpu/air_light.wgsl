// The light that an atmosphere sheds, from its painted view.

fn painted(uv: vec2f) -> vec3f {
    return textureSampleLevel(sky_view, linear, sh_air_uv(uv, hour.sun_u), 0.0).rgb;
}

const COARSE = vec2u(32u, 16u);

var<workgroup> columns: array<ShCoefficients, COARSE.x>;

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
            let level = sin(SH_PI * uv.y);
            let direction = vec3f(-level * sin(2.0 * SH_PI * uv.x), cos(SH_PI * uv.y), level * cos(2.0 * SH_PI * uv.x));
            let radiance = painted(uv);
            sum = sh_add(sum, sh_project(direction, radiance, level * 2.0 * SH_PI * SH_PI / (f32(COARSE.x) * ROWS)));
            cell += vec4f(radiance, 1.0) * level;
        }
        sky.coarse[row][lane] = cell.rgb / cell.w;
    }
    columns[lane] = sh_irradiance(sum);
    workgroupBarrier();
    if lane < 9u {
        var total = vec3f();
        for (var i = 0u; i < COARSE.x; i++) {
            total += columns[i][lane];
        }
        sky.irradiance[lane] = total;
    }
    if lane == 0u {
        sky.aside = painted(vec2f(hour.sun_u + 0.25, 0.5));
    }
}

// Fills the cube's three levels, whose faces follow each other along Z. The sky is smooth, so a few taps do.
@compute @workgroup_size(8, 8)
fn prefilter(@builtin(global_invocation_id) id: vec3u) {
    let level = id.z / 6u;
    let face = id.z % 6u;
    let side = CUBE_SIZE >> level;
    if any(id.xy >= vec2u(side)) {
        return;
    }
    let normal = normalize(face_axes(face) * vec3f((vec2f(id.xy) + 0.5) * 2.0 / f32(side) - 1.0, 1.0));
    let tangent = normalize(vec3f(normal.z, 0.0, -normal.x));
    let world_from_lobe = mat3x3f(tangent, cross(normal, tangent), normal);
    let alpha = select(select(1.0, GLOSSY_ALPHA, level == 1u), 0.0, level == 0u);
    let taps = select(24u, 1u, level == 0u);
    var sum = vec4f();
    for (var i = 0u; i < taps; i++) {
        // GGX's half vectors on a spiral, as far out as reflects light from above the surface.
        let share = (f32(i) + 0.5) / f32(taps) / (1.0 + alpha * alpha);
        let slope_squared = alpha * alpha * share / (1.0 - share);
        let cosine = (1.0 - slope_squared) / (1.0 + slope_squared);
        let ray = world_from_lobe * heading(cosine, 2.39996 * f32(i)).xzy;
        sum += vec4f(painted(sh_panorama_uv(ray)), 1.0) * cosine;
    }
    if level == 0u {
        textureStore(mirror, id.xy, face, sum / sum.w);
    } else if level == 1u {
        textureStore(glossy, id.xy, face, sum / sum.w);
    } else {
        textureStore(matte, id.xy, face, sum / sum.w);
    }
}
