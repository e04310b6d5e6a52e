// In radians. The moon is drawn as large as it seems, which is twice what it is.
const SH_SUN_RADIUS = 0.00463;
const SH_MOON_RADIUS = 0.01;
// A cell of a cube's face may have one star, in its middle half. That leaves it this much room, in radians.
const SH_STAR_CELLS = 52.0;
const SH_STAR_ROOM = 0.005;
// The share of cells that do. Any more, and they look evenly spaced.
const SH_STAR_SHARE = 0.4;
// In pixels. A narrower star would twinkle as it crosses them.
const SH_STAR_RADIUS = 1.6;
const SH_FAINTEST_STAR_LUX = 1.6e-8;

// The background as a camera sees it, with an atmosphere's sun, moon and stars, each filtered to a pixel's angle.
fn sh_sky_view(direction: vec3f, pixel_radians: f32) -> vec3f {
    var radiance = sh_sky_over_pixel(direction, pixel_radians);
    let ray = sh_sky.sky_from_world * direction;
    if sh_sky.physical != 0u && pixel_radians > 0.0 && ray.y > -pixel_radians {
        let by_day = dot(ray, sh_sky.toward_disc) > 0.0;
        let centre = select(-sh_sky.toward_disc, sh_sky.toward_disc, by_day);
        let radius = select(SH_MOON_RADIUS, SH_SUN_RADIUS, by_day);
        // One that is smaller than a pixel is spread, and keeps its light.
        let drawn = max(radius, 1.5 * pixel_radians);
        let cover = smoothstep(-pixel_radians, pixel_radians, drawn - distance(ray, centre));
        var beyond = vec3f();
        if cover > 0.0 {
            let disc = select(sh_sky.moon_disc * sh_moon_face((ray - centre) / drawn, centre), sh_sky.sun_disc, by_day);
            beyond = disc * (cover * radius * radius / (drawn * drawn));
        }
        if sh_sky.stars > 0.0 {
            beyond += sh_stars(ray, pixel_radians) * (sh_sky.stars * (1.0 - cover) * smoothstep(0.0, 0.25, ray.y));
        }
        radiance += beyond * sh_air_through_mist(sh_sky.mist, ray.y) * saturate(0.5 + 0.5 * ray.y / pixel_radians);
    }
    return radiance;
}

// The background's mean over a pixel, with a tap for each texel of a panorama that is finer. So a view takes
// no more taps than it sees texels, and needs no mipmaps.
fn sh_sky_over_pixel(direction: vec3f, pixel_radians: f32) -> vec3f {
    let side = select(clamp(round(pixel_radians * sh_sky.panorama_rows / SH_PI), 1.0, 16.0), 1.0, sh_sky.physical != 0u);
    let level = normalize(vec3f(-direction.z, 0.0, direction.x) + vec3f(1e-9, 0.0, 0.0));
    let steps = mat2x3f(level, cross(level, direction)) * (pixel_radians / side);
    var sum = vec3f();
    for (var i = 0.5; i < side * side; i += 1.0) {
        let row = floor(i / side);
        sum += sh_sky_background(direction + steps * (vec2f(i - row * side, row + 0.5) - 0.5 * side));
    }
    return sum / (side * side);
}

// The moon's brightness at an offset from its centre, in radii: highlands, and a few dark seas.
fn sh_moon_face(offset: vec3f, centre: vec3f) -> f32 {
    let right = normalize(vec3f(-centre.z, 0.0, centre.x + 1e-6));
    let at = vec2f(dot(offset, right), dot(offset, cross(right, centre)));
    let x = at.x - vec4f(-0.5, -0.2, 0.25, 0.5);
    let y = at.y - vec4f(0.0, 0.5, 0.38, 0.02);
    let seas = max(1.0 - (x * x + y * y) / vec4f(0.26, 0.13, 0.08, 0.12), vec4f());
    return 1.0 - 0.6 * saturate(dot(seas, seas) * 1.4);
}

fn sh_stars(ray: vec3f, pixel_radians: f32) -> vec3f {
    // Turned so that the face is along Z.
    let size = abs(ray);
    let axis = select(select(2u, 1u, size.y > size.z), 0u, size.x > max(size.y, size.z));
    let d = select(select(ray, ray.zxy, axis == 1u), ray.yzx, axis == 0u);
    let cell = floor((d.xy / abs(d.z) * 0.5 + 0.5) * SH_STAR_CELLS);
    let chance = sh_star_chances(u32(cell.x + 64.0 * cell.y) + 4096u * (2u * axis + u32(d.z > 0.0)));
    let star = normalize(vec3f((cell + 0.25 + 0.5 * chance.xy) * (2.0 / SH_STAR_CELLS) - 1.0, sign(d.z)));
    let radius = SH_STAR_RADIUS * pixel_radians;
    let away = (d - star) / radius;
    let near = max(1.0 - dot(away, away), 0.0);
    // Each magnitude has about three times the stars of the one before.
    let rank = chance.z / SH_STAR_SHARE;
    let lux = SH_FAINTEST_STAR_LUX * pow(rank + 0.004, -0.85) * saturate(2.0 - 2.0 * rank) * saturate(3.0 - 2.0 * radius / SH_STAR_ROOM);
    return mix(vec3f(0.75, 0.87, 1.2), vec3f(1.2, 0.95, 0.7), chance.w * chance.w) * (lux * near * near * 3.0 / (SH_PI * radius * radius));
}

// Four numbers from 0 to 1.
fn sh_star_chances(cell: u32) -> vec4f {
    var bits = (cell + 1u) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15u)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13u)) * 0xc2b2ae35u;
    return unpack4x8unorm(bits ^ (bits >> 16u));
}
