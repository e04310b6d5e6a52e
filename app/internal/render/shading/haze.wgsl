// Without rays, nothing finds the roofs. So the haze is at most this much brighter than the white that the view is
// exposed for, or than what is seen through it, and does not light up a long, dark hall.
const BRIGHTEST_HAZE = 4.0;
// Where the meter puts white.
const PRE_EXPOSED_WHITE = 0.25;

// Puts the haze up to a point behind some fog. `seen` is the point's own light, pre-exposed.
fn with_haze(fog: Air, relative: vec3f, seen: vec3f) -> Air {
    let haze = sh_sky_haze(relative * saturate(1.0 - view.fog.roofed / max(length(relative), 1e-6)));
    let most = BRIGHTEST_HAZE * max(PRE_EXPOSED_WHITE, peak_of(seen)) * peak_of(1.0 - haze.through);
    let light = pre_expose(haze.light);
    return Air(fog.light + fog.through * light * min(most / max(peak_of(light), 1e-30), 1.0), fog.through * haze.through);
}
