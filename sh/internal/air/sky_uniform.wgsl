struct ShSky {
    unused: vec4u,
    // From here to irradiance, all light is dimmed and toward_sun is turned. The rest is as the sky was made.
    sky_from_world: mat3x3f,
    // A panorama's brightest spot, which three bands would smear.
    toward_sun: vec3f,
    intensity: f32,
    sun_lux: vec3f,
    // Whether the panorama is an atmosphere's table.
    physical: u32,
    // The mean of the panorama's first row and of its last, before scaling.
    zenith: vec3f,
    // Where an atmosphere's sun would be in a panorama.
    sun_u: f32,
    nadir: vec3f,
    // From metres to the kilometres of air that haze has; 0 for none.
    haze_reach: f32,
    // From texels to radiance.
    panorama_scale: vec3f,
    panorama_rows: f32,
    cube_scale: vec3f,
    last_level: f32,
    // An atmosphere's sun, as it is drawn. The moon is opposite.
    toward_disc: vec3f,
    stars: f32,
    sun_disc: vec3f,
    moon_disc: vec3f,
    // Extinction per kilometre.
    mist: vec3f,
    // Of all but the sun. An atmosphere's passes write this and what follows.
    irradiance: array<vec3f, 9>,
    // The horizon, a quarter turn from an atmosphere's sun.
    aside: vec3f,
    // A small panorama of all but the sun.
    coarse: array<array<vec3f, 32>, 16>,
}
