// Repaints the picture with a brush and ink: a few washes that bleed into the paper and dry darker at
// their edges, under contours that swell and thin. Strong reds stay, as vermilion.

struct Params {
    paper: vec3f, // = 0.88, 0.84, 0.74: the paper's colour
    ink: vec3f,   // = 0.004, 0.005, 0.009: the ink's colour
    brush: f32,   // = 0.55: the width of contours, in hundredths of the picture's height
    washes: f32,  // = 4: how many shades of grey there are
    white: f32,   // = 0.42: the brightness from which the paper is left bare
    red: f32,     // = 1: how much red is kept, from 0 to 1
}

fn post(in: DecalPixel) -> vec3f {
    let unit = in.size.y / 100.0;
    let p = (in.pixel - in.size / 2.0) / unit;
    let cloud = decal_noise(vec3f(0.13 * p, 0.0));
    let blot = decal_noise(vec3f(0.55 * p + 2.0 * cloud, 3.0));
    let fibre = decal_noise(vec3f(2.4 * p + 3.0 * blot, 7.0));
    // Washes are laid in long, bowed sweeps, which show the brush's hairs.
    let sweep = vec2f(0.05 * (p.x - 0.5 * p.y), 0.2 * (p.y + 0.45 * p.x) + 0.6 * sin(0.07 * p.x));
    let stroke = decal_noise(vec3f(sweep, 11.0)) - 0.5;
    let hairs = decal_noise(vec3f(sweep * vec2f(2.0, 11.0), 15.0)) - 0.5;
    let pixel = in.pixel + 0.3 * unit * vec2f(blot - 0.5, fibre - 0.5);

    // A contour lies where the inverse of distance, which is linear across a flat surface, bends.
    let width = params.brush * unit * (0.25 + 1.1 * cloud + 0.3 * blot);
    let here = decal_distance(pixel);
    var contour = 0.0;
    var wet = vec3f();
    for (var i = 0.0; i < 8.0; i += 1.0) {
        let way = vec2f(cos(2.4 * i), sin(2.4 * i)) * sqrt((i + 1.0) / 8.0);
        let reach = round(way * width);
        let bend = 2.0 - here / decal_distance(pixel + reach) - here / decal_distance(pixel - reach);
        contour += smoothstep(1.0, 3.0, max(bend, -0.02 * bend) * in.size.y / max(length(reach), 1.0));
        wet += sqrt(max(decal_picture(pixel + way * unit * (0.15 + 0.6 * blot)), vec3f())) / 8.0;
    }

    let dark = saturate(1.0 - dot(wet, vec3f(0.3, 0.55, 0.15)) / sqrt(params.white));
    let level = max(dark + (0.34 * stroke + 0.1 * hairs + 0.04 * (fibre - 0.5)) * saturate(5.0 * dark), 0.0) * params.washes;
    let edge = smoothstep(0.44, 0.56, fract(level));
    let wash = mix(dark, (floor(level) + edge) / params.washes, 0.65);
    let tide = edge * (1.0 - smoothstep(0.5, 0.85, fract(level)));
    let density = saturate(wash * (0.45 + 0.6 * wash) * (0.8 + 0.3 * cloud + 0.1 * fibre) + 0.06 * tide);

    let redness = params.red * smoothstep(0.33, 0.45, (wet.r - max(wet.g, wet.b)) / (wet.r + 0.1));
    let paper = sqrt(params.paper) * (0.975 + 0.05 * fibre);
    let washed = mix(mix(paper, sqrt(params.ink), density), vec3f(0.8, 0.16, 0.09) * (1.1 - 0.6 * density), redness);
    let drawn = mix(washed, sqrt(params.ink), smoothstep(0.0, 1.6 + 2.0 * fibre * (1.0 - cloud), contour) * (1.0 - 0.75 * redness));
    return drawn * drawn;
}
