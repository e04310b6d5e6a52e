// Iridescence: the light that a thin film reflects, summed over its inner reflections and over the spectrum in
// closed form (Belcour and Barla, "A Practical Extension to Microfacet Theory for the Modeling of Varying
// Iridescence", 2017). It is taken at the angle of view, and changes the surface's own reflectance to match.

fn material_film(before: Surface, in: Varyings, to_eye: vec3f) -> Surface {
    let strength = material.film * optional_sample(film_map, film_sampler, FILM_MAP, in.uvs).r;
    let thickness = mix(material.film_thinnest, material.film_thickest, optional_sample(film_thickness_map, film_thickness_sampler, FILM_THICKNESS_MAP, in.uvs).g);
    let cosine = clamp(dot(before.normal, to_eye), 0.05, 1.0);
    let reflected = film_reflectance(mix(before.reflectance, before.base_color, before.metallic), cosine, thickness);
    let graze = film_schlick(vec3f(), cosine);
    let head_on = saturate((reflected - graze) / (1.0 - graze));
    // No film is no change. The noise hides the few bits in which reflectance is stored.
    let share = strength * saturate(thickness / 10.0);
    let bits = bitcast<vec3u>(in.relative);
    let noise = fract(dot(vec3f((bits ^ (bits >> vec3u(10u)) ^ (bits >> vec3u(20u))) & vec3u(0xfffu)), vec3f(0.8191725, 0.6710436, 0.5497005))) - 0.5;
    let root = sqrt(head_on) + noise / 60.0;
    var s = before;
    s.reflectance = mix(s.reflectance, root * root, share);
    s.base_color = mix(s.base_color, head_on, share * s.metallic);
    return s;
}

// Of a film, some nanometres thick, on a base that reflects f0 in air.
fn film_reflectance(f0: vec3f, cosine: f32, thickness: f32) -> vec3f {
    let ior = material.film_ior;
    let inside = sqrt(1.0 - (1.0 - cosine * cosine) / (ior * ior));
    let amplitude = sqrt(clamp(f0, vec3f(), vec3f(0.9999)));
    let base_ior = (1.0 + amplitude) / (1.0 - amplitude);
    let contrast = (base_ior - ior) / (base_ior + ior);
    let top = film_schlick(vec3f((ior - 1.0) * (ior - 1.0) / ((ior + 1.0) * (ior + 1.0))), cosine);
    let bottom = film_schlick(contrast * contrast, inside);
    let returned = (1.0 - top) * (1.0 - top) * bottom / (1.0 - min(top * bottom, vec3f(0.9999)));
    // A wave that reflects off a thinner medium keeps its phase, and off a denser one is inverted.
    let round_trip = -sqrt(top * bottom) * sign(contrast);
    let path = 2.0 * ior * thickness * inside;
    let waves = round_trip * (film_spectrum(path) + round_trip * film_spectrum(2.0 * path));
    return saturate(top + returned + 2.0 * (returned - (1.0 - top)) * waves);
}

fn film_schlick(f0: vec3f, cosine: f32) -> vec3f {
    let graze = 1.0 - cosine;
    return f0 + (1.0 - f0) * (graze * graze) * (graze * graze) * graze;
}

// The colour of a spectrum that is the cosine of a path's phase. CIE's curves count as bells over the
// wave number: two for X, and one each for Y and Z. The matrix keeps an even spectrum white.
fn film_spectrum(nanometres: f32) -> vec3f {
    const PEAKS = vec4f(597.0, 443.0, 556.0, 450.0);
    const WIDTHS = vec4f(34.0, 20.0, 45.0, 22.0);
    let phases = 6.2831853 * nanometres / PEAKS;
    let spreads = phases * WIDTHS / PEAKS;
    let bells = cos(phases) * exp(-0.5 * spreads * spreads);
    let xyz = vec3f(0.833 * bells.x + 0.167 * bells.y, bells.zw);
    return xyz * mat3x3f(2.690, -1.276, -0.414, -1.022, 1.978, 0.044, 0.061, -0.224, 1.163);
}
