// The air, for the passes of an atmosphere. Lengths are in kilometres, and "up" is the sine of an elevation.

struct Hour {
    unused: vec4u,
    // The lux that light the air.
    sun: vec3f,
    sun_up: f32,
    moon: vec3f,
    sun_u: f32,
    glow: vec3f,
    // What the direct light gives the land below the horizon.
    ground: vec3f,
    mist: vec3f,
}

// The light along a ray. What aerosols scatter just once lacks its phase function, which is too sharp to interpolate.
struct Ray {
    broad: vec3f,
    sun_glow: vec3f,
    moon_glow: vec3f,
}

// Each entry point binds those that it uses.
@group(0) @binding(0) var linear: sampler;
@group(0) @binding(1) var<uniform> hour: Hour;
@group(0) @binding(2) var depths: texture_2d<f32>;
@group(0) @binding(3) var scattered: texture_2d<f32>; // logarithms, as twilight falls by ratios
@group(0) @binding(4) var<storage, read_write> rays: array<Ray>;
@group(0) @binding(5) var written: texture_storage_2d<rgba16float, write>;
@group(0) @binding(6) var panorama: texture_2d<f32>;
@group(0) @binding(7) var<storage, read_write> sky: ShSky;
@group(0) @binding(8) var level: texture_storage_2d_array<rgba16float, write>;

struct Medium {
    rayleigh: vec3f,
    aerosol: f32,
    extinction: vec3f,
}

fn medium_at(radius: f32) -> Medium {
    let height = max(radius - SH_AIR_GROUND, 0.0);
    let molecules = SH_AIR_RAYLEIGH * exp(-height / SH_AIR_RAYLEIGH_HEIGHT);
    let aerosol = SH_AIR_AEROSOL * exp(-height / SH_AIR_AEROSOL_HEIGHT);
    let absorbed = SH_AIR_OZONE * max(1.0 - abs(height - SH_AIR_OZONE_HEIGHT) / SH_AIR_OZONE_HALF_WIDTH, 0.0);
    return Medium(molecules, aerosol * SH_AIR_AEROSOL_ALBEDO, molecules + aerosol + absorbed);
}

// Half the chord that a ray's line has within a sphere.
fn half_chord(radius: f32, up: f32, sphere: f32) -> f32 {
    return sqrt(max((sphere - radius) * (sphere + radius) + radius * radius * up * up, 0.0));
}

fn to_space(radius: f32, up: f32) -> f32 {
    return half_chord(radius, up, SH_AIR_TOP) - radius * up;
}

fn horizon(radius: f32) -> f32 {
    return -sqrt(max((radius - SH_AIR_GROUND) * (radius + SH_AIR_GROUND), 0.0)) / radius;
}

fn heading(up: f32, azimuth: f32) -> vec3f {
    let across = sqrt(max(1.0 - up * up, 0.0));
    return vec3f(across * cos(azimuth), up, across * sin(azimuth));
}

// Both tables crowd towards their lowest elevation, and towards the ground.
fn look_up(table: texture_2d<f32>, up: f32, lowest: f32, radius: f32) -> vec3f {
    let size = vec2f(textureDimensions(table));
    let place = sqrt(saturate(vec2f((up - lowest) / (1.0 - lowest), (radius - SH_AIR_GROUND) / (SH_AIR_TOP - SH_AIR_GROUND))));
    return textureSampleLevel(table, linear, (place * (size - 1.0) + 0.5) / size, 0.0).rgb;
}

// The share of a light that reaches a point.
fn lit(radius: f32, up: f32) -> vec3f {
    let edge = horizon(radius);
    return exp(-look_up(depths, up, edge, radius)) * smoothstep(-SH_AIR_PENUMBRA, SH_AIR_PENUMBRA, up - edge);
}

// One step of a ray. They lengthen along it, as the air thins.
struct Step {
    radius: f32,
    zenith: vec3f,
    medium: Medium,
    depth: vec3f,
    // Its length, less what its own air hides.
    seen: vec3f,
}

fn step_of(start: f32, whole: vec3f, index: u32, count: u32) -> Step {
    let s = (f32(index) + 0.5) / f32(count);
    let at = vec3f(0.0, start, 0.0) + whole * (s * s);
    let radius = length(at);
    let medium = medium_at(radius);
    let long = 2.0 * s * length(whole) / f32(count);
    let depth = medium.extinction * long;
    return Step(radius, at / radius, medium, depth, select((1.0 - exp(-depth)) / medium.extinction, long * (1.0 - 0.5 * depth), depth < vec3f(0.01)));
}
