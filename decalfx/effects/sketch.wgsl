// Redraws the picture in pencil: contours that are gone over twice, and hatching that crosses in the dark.

struct Params {
    paper: vec3f, // = 0.9, 0.85, 0.74: the paper's colour
    lead: vec3f,  // = 0.025, 0.024, 0.03: the pencil's colour
    spacing: f32, // = 0.9: the gap between hatched lines, in hundredths of the picture's height
    white: f32,   // = 0.45: the brightness from which the paper is left bare
    tint: f32,    // = 0.1: how much of the picture's colour is kept
}

fn tone(pixel: vec2f) -> f32 {
    return sqrt(max(dot(decal_picture(pixel), vec3f(0.3, 0.55, 0.15)), 0.0) / params.white);
}

// The inverse of distance is linear across a flat surface, so it bends only at creases and silhouettes.
fn contour(pixel: vec2f, width: f32, height: f32) -> f32 {
    let reach = max(round(width), 1.0);
    let here = decal_distance(pixel);
    var bend = 0.0;
    var change = 0.0;
    for (var i = 0; i < 2; i++) {
        let way = vec2f(f32(i), f32(1 - i));
        bend += abs(here / decal_distance(pixel + reach * way) + here / decal_distance(pixel - reach * way) - 2.0);
        change += abs(tone(pixel + width * way) - tone(pixel - width * way));
    }
    return max(smoothstep(0.5, 2.5, bend * height / reach) * min(width / reach, 1.0), 0.8 * smoothstep(0.1, 0.5, change));
}

// Rows of short strokes, each with its own slant and pressure. The unit is their spacing.
fn hatch(p: vec2f, angle: f32, pressure: f32, pixel: f32) -> f32 {
    let across = dot(p, vec2f(cos(angle), sin(angle)));
    let luck = decal_hash(vec3f(across, angle * 9.0, 0.0));
    let along = dot(p, vec2f(-sin(angle), cos(angle))) / (8.0 + 8.0 * luck.x) + luck.y;
    let stroke = decal_hash(vec3f(across, along, angle * 9.0));
    let t = 2.0 * fract(along) - 1.0;
    let off = abs(fract(across) - 0.5 - 0.45 * (stroke.x - 0.5) * t - 0.25 * (stroke.y - 0.5));
    let width = 0.2 * sqrt(pressure) * (1.0 - t * t);
    let line = saturate((width - off) / pixel + 0.5) - saturate((-width - off) / pixel + 0.5);
    return line * (0.3 + 0.5 * stroke.z) * (0.4 + 0.6 * pressure);
}

fn post(in: DecalPixel) -> vec3f {
    let spacing = max(params.spacing, 0.05) * in.size.y / 100.0;
    let p = (in.pixel - in.size / 2.0) / spacing;
    let dark = 1.0 - saturate(tone(in.pixel));
    let tooth = decal_noise(vec3f(2.6 * p, 0.0));

    var bare = 1.0 - 0.3 * dark * dark * (0.4 + 1.2 * tooth);
    var angles = array(0.75, 0.98, -0.6, 1.45);
    for (var i = 0; i < 4; i++) {
        bare *= 1.0 - hatch(p, angles[i], saturate((dark - 0.05 - 0.2 * f32(i)) * 3.0), 1.0 / spacing);
    }
    for (var i = 0.0; i < 2.0; i += 1.0) {
        let wobble = sin(p.yx * (0.31 + 0.2 * i) + 2.0 * sin(p * 0.17 + 3.0 * i)) * spacing * (0.12 + 0.3 * i);
        bare *= 1.0 - contour(in.pixel + wobble, 0.17 * spacing, in.size.y) * (0.8 - 0.45 * i) * (0.65 + 0.55 * tooth);
    }
    let hue = sqrt(saturate(in.color) + 0.01);
    let paper = sqrt(params.paper) * mix(vec3f(1.0), hue / max(hue.r, max(hue.g, hue.b)), params.tint) * (0.98 + 0.04 * tooth);
    let drawn = mix(sqrt(params.lead), paper, saturate(bare));
    return drawn * drawn;
}
