// The sky at an hour, with the sun at an azimuth of 0.

const HORIZON_ROW = u32(SH_AIR_HORIZON_ROW);

// The sine of a row's angle from the horizon: the inverse of sh_air_uv.
fn steepness(row: u32) -> f32 {
    let away = f32(row) - SH_AIR_HORIZON_ROW;
    let share = away / select(SH_AIR_HORIZON_ROW, SH_AIR_VIEW_ROWS - 1.0 - SH_AIR_HORIZON_ROW, away > 0.0);
    return sin(0.5 * SH_PI * share * share);
}

// Takes the share of half a turn from the sun.
fn ray_of(row: u32, around: f32) -> vec3f {
    let up = steepness(row);
    return heading(sqrt(mix(up * up, 1.0, SH_AIR_LOWEST_RAY * SH_AIR_LOWEST_RAY)), SH_PI * around);
}

@compute @workgroup_size(16)
fn march(@builtin(global_invocation_id) id: vec3u) {
    const STEPS = 32u;
    if id.x >= arrayLength(&rays) {
        return;
    }
    let ray = ray_of(id.x / SH_AIR_RAY_COLUMNS, f32(id.x % SH_AIR_RAY_COLUMNS) / f32(SH_AIR_RAY_COLUMNS - 1u));
    let whole = ray * to_space(SH_AIR_EYE, ray.y);
    let sun = heading(hour.sun_up, 0.0);
    let phase = 3.0 / (16.0 * SH_PI) * (1.0 + dot(ray, sun) * dot(ray, sun));
    var sum: Ray;
    // Only twilight has both the sun, which is body 0, and the moon.
    for (var body = u32(hour.sun.g == 0.0); body <= u32(hour.moon.g > 0.0); body++) {
        let light = select(sun, -sun, body == 1u);
        var through = select(hour.sun, hour.moon, body == 1u);
        var glow = vec3f();
        for (var i = 0u; i < STEPS; i++) {
            let here = step_of(SH_AIR_EYE, whole, i, STEPS);
            let up = dot(here.zenith, light);
            let direct = lit(here.radius, up);
            let often = exp(look_up(scattered, up, SH_AIR_LOWEST_LIGHT, here.radius));
            sum.broad += through * here.seen * (here.medium.rayleigh * (phase * direct + often) + here.medium.aerosol * often);
            glow += through * here.seen * here.medium.aerosol * direct;
            through *= exp(-here.depth);
        }
        sum.sun_glow += glow * f32(1u - body);
        sum.moon_glow += glow * f32(body);
    }
    rays[id.x] = sum;
}

// The clear sky, between the marched rays of a row.
fn open_sky(row: u32, around: f32) -> vec3f {
    let place = around * f32(SH_AIR_RAY_COLUMNS - 1u);
    let column = min(u32(place), SH_AIR_RAY_COLUMNS - 2u);
    // Henyey and Greenstein's, for the sun and the moon.
    const G = SH_AIR_ANISOTROPY;
    let spread = 1.0 + G * G + vec2f(-2.0, 2.0) * G * dot(ray_of(row, around), heading(hour.sun_up, 0.0));
    let phases = (1.0 - G * G) / (4.0 * SH_PI * spread * sqrt(spread));
    let first = row * SH_AIR_RAY_COLUMNS + column;
    let color = mix(radiance_of(rays[first], phases), radiance_of(rays[first + 1u], phases), place - f32(column));
    let luminance = dot(color, vec3f(0.2126, 0.7152, 0.0722));
    return mix(color, vec3f(luminance), SH_AIR_PALENESS) * (SH_AIR_BRIGHTEST / (SH_AIR_BRIGHTEST + luminance)) + hour.glow;
}

fn radiance_of(ray: Ray, phases: vec2f) -> vec3f {
    return ray.broad + ray.sun_glow * phases.x + ray.moon_glow * phases.y;
}

@compute @workgroup_size(8, 8)
fn paint(@builtin(global_invocation_id) id: vec3u) {
    let around = f32(id.x) / (SH_AIR_VIEW_COLUMNS - 1.0);
    let steep = steepness(id.y);
    let low = sh_air_low(open_sky(HORIZON_ROW, around), open_sky(HORIZON_ROW, 0.5), steep);
    let is_land = id.y > HORIZON_ROW;
    let typical_row = u32(round(SH_AIR_HORIZON_ROW * (1.0 - sqrt(asin(SH_AIR_TYPICAL_UP) * 2.0 / SH_PI))));
    var beyond = open_sky(select(id.y, typical_row, is_land), select(around, 0.5, is_land));
    if is_land {
        // It fades into the horizon over some degrees, so that a scene's own ground meets no line.
        beyond = mix(hour.ground + beyond * SH_AIR_GROUND_ALBEDO, low, 1.0 / (1.0 + steep / 0.12 + steep * steep / 0.05));
    }
    textureStore(written, id.xy, vec4f(mix(low, beyond, sh_air_through_mist(hour.mist, steep)), 1.0));
}
