// Where an atmosphere's table holds what a panorama would have at uv.
fn sh_air_uv(uv: vec2f, sun_u: f32) -> vec2f {
    let round_from_sun = 2.0 * abs(fract(uv.x - sun_u + 1.5) - 0.5);
    let up = 1.0 - 2.0 * uv.y;
    let rows = select(SH_AIR_VIEW_ROWS - 1.0 - SH_AIR_HORIZON_ROW, -SH_AIR_HORIZON_ROW, up > 0.0);
    let texel = vec2f(round_from_sun * (SH_AIR_VIEW_COLUMNS - 1.0), SH_AIR_HORIZON_ROW + rows * sqrt(abs(up)));
    return (texel + 0.5) / vec2f(SH_AIR_VIEW_COLUMNS, SH_AIR_VIEW_ROWS);
}

// The colour of low air at the sine of an angle above or below the horizon. It comes to the same from all sides.
fn sh_air_low(horizon: vec3f, aside: vec3f, steep: f32) -> vec3f {
    let level = 1.0 - steep;
    return mix(aside, horizon, level * level * level);
}

// What a mist lets through of all that lies beyond it.
fn sh_air_through_mist(mist: vec3f, steep: f32) -> vec3f {
    return exp(mist * (-SH_AIR_MIST_HEIGHT / max(steep, 1e-4)));
}
