// A point of radiance L is seen as L * through + light.
struct ShHaze {
    light: vec3f,
    through: vec3f,
}

// Aerial perspective, for a point at an offset from the camera, in metres. The air in front of the point
// gives the same share of the sky behind it as it has of that sky's opacity. So a far point becomes the sky.
fn sh_sky_haze(from_eye: vec3f) -> ShHaze {
    if sh_sky.haze_reach == 0.0 {
        return ShHaze(vec3f(), vec3f(1.0));
    }
    let metres = length(from_eye);
    let ray = sh_sky.sky_from_world * from_eye / max(metres, 1e-6);
    let up = max(ray.y, 1e-4);
    // For molecules, aerosols and mist: kilometres at their greatest density, to space and to the point.
    let heights = vec3f(SH_AIR_RAYLEIGH_HEIGHT, SH_AIR_AEROSOL_HEIGHT, SH_AIR_MIST_HEIGHT);
    let to_space = heights / up;
    let kilometres = max(metres - SH_HAZE_START, 0.0) * sh_sky.haze_reach;
    let climb = kilometres / to_space;
    let to_point = select(to_space * (1.0 - exp(-climb)), kilometres * (1.0 - 0.5 * climb), climb < vec3f(0.02));
    let extinction = mat3x3f(SH_AIR_RAYLEIGH, vec3f(SH_AIR_AEROSOL), sh_sky.mist);
    let through = exp(-(extinction * to_point));

    let uv = sh_panorama_uv(ray);
    let behind = textureSampleLevel(sh_sky_panorama, sh_sky_sampler, sh_air_uv(vec2f(uv.x, min(uv.y, 0.5)), sh_sky.sun_u), 0.0).rgb;
    let air = sh_air_low(behind, sh_sky.aside, saturate(-ray.y)) * sh_sky.panorama_scale;
    return ShHaze(air * (1.0 - through) / (1.0 - exp(-(extinction * to_space))), through);
}
