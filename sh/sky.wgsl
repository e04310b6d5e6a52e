@group(SH_SKY_GROUP) @binding(SH_SKY_BINDING) var<uniform> sh_sky: ShSky;
@group(SH_SKY_GROUP) @binding(SH_SKY_BINDING + 1) var sh_sky_sampler: sampler;
@group(SH_SKY_GROUP) @binding(SH_SKY_BINDING + 2) var sh_sky_cube: texture_cube<f32>;
@group(SH_SKY_GROUP) @binding(SH_SKY_BINDING + 3) var sh_sky_panorama: texture_2d<f32>;

// The radiance that arrives from a direction.
fn sh_sky_background(direction: vec3f) -> vec3f {
    let uv = sh_panorama_uv(sh_sky.sky_from_world * direction);
    let physical = sh_sky.physical != 0u;
    let texel = textureSampleLevel(sh_sky_panorama, sh_sky_sampler, select(uv, sh_air_uv(uv, sh_sky.sun_u), physical), 0.0).rgb;
    // Every column meets at a pole: within half a row of it they blend to their mean.
    let pole = select(sh_sky.nadir, sh_sky.zenith, uv.y < 0.5);
    let away = 2.0 * min(uv.y, 1.0 - uv.y) * sh_sky.panorama_rows;
    return select(texel, mix(pole, texel, away), away < 1.0 && !physical) * sh_sky.panorama_scale;
}

// The same without the sun, and blurred, so that a few rays give a fair mean of it.
fn sh_sky_coarse(direction: vec3f) -> vec3f {
    let texel = min(vec2u(sh_panorama_uv(sh_sky.sky_from_world * direction) * vec2f(32.0, 16.0)), vec2u(31u, 15u));
    return sh_sky.coarse[texel.y][texel.x] * sh_sky.intensity;
}

// The lux that fall on a surface which sees the whole sky.
fn sh_sky_irradiance(normal: vec3f) -> vec3f {
    let sun = sh_sky.sun_lux * max(dot(normal, sh_sky.toward_sun), 0.0);
    return max(sh_evaluate(sh_sky.irradiance, sh_sky.sky_from_world * normal), vec3f()) * sh_sky.intensity + sun;
}

// The mean radiance under the GGX lobe about a reflected direction.
fn sh_sky_specular(direction: vec3f, perceptual_roughness: f32) -> vec3f {
    let level = sh_roughness_level(perceptual_roughness, sh_sky.last_level);
    return textureSampleLevel(sh_sky_cube, sh_sky_sampler, sh_sky.sky_from_world * direction, level).rgb * sh_sky.cube_scale;
}

fn sh_sky_is_black() -> bool {
    return all(sh_sky.cube_scale == vec3f());
}
