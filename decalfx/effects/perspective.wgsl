// Shows the picture from another point of view: near things slide one way and far things the other.
// It can break into facets, each with a point of view of its own, as in a cubist painting.

struct Params {
    shift: vec2f, // = 5, 2: how far the horizon slides, in hundredths of the picture's height
    focus: f32,   // = 4: the distance that stays in place, in metres
    facet: f32,   // = 17: the size of facets, in hundredths of the picture's height, or 0 for none
    tilt: f32,    // = 0.25: how much each facet is rotated and foreshortened
    shade: f32,   // = 0.6: how much each facet is shaded towards its edges
}

// Follows the other eye's ray from near to far, and returns the pixel at which it meets a surface.
fn seen_from(pixel: vec2f, shift: vec2f) -> vec2f {
    var along = -1.0;
    var stride = 0.25;
    for (var i = 0; i < 13; i++) {
        let next = along + stride;
        if next < 1.0 - params.focus / decal_distance(pixel - shift * next) {
            along = next;
        } else {
            stride /= 2.0;
        }
    }
    return pixel - shift * along;
}

fn post(in: DecalPixel) -> vec3f {
    let unit = in.size.y / 100.0;
    let shift = params.shift * unit * in.decal.mask;
    if params.facet <= 0.0 {
        return decal_picture(seen_from(in.pixel, shift));
    }
    // Facets are what three slanted sets of unevenly spaced cuts leave.
    let p = (in.pixel - in.size / 2.0) / (params.facet * unit);
    var cell = vec3f();
    var arm = vec2f();
    var shadow = 0.0;
    var seam = 1e9;
    for (var i = 0; i < 3; i++) {
        let angle = 0.2 + 0.95 * f32(i);
        let way = vec2f(cos(angle), sin(angle));
        let even = 0.62 * dot(p, way) + 0.3 * f32(i);
        let cuts = even + 0.2 * sin(2.3 * even + f32(i));
        let within = fract(cuts);
        cell[i] = floor(cuts);
        arm += way * (within - 0.5);
        shadow += exp(-7.0 * within) - 0.5 * exp(-7.0 * (1.0 - within));
        seam = min(seam, min(within, 1.0 - within));
    }
    let luck = 2.0 * decal_hash(cell) - 1.0;
    let lean = (vec2f(-arm.y, arm.x) * luck.z + arm * (dot(arm, luck.xy) - 0.4)) * params.tilt * params.facet * unit;
    let own = vec2f(shift.x * luck.x - shift.y * luck.y, shift.y * luck.x + shift.x * luck.y);
    let color = decal_picture(seen_from(in.pixel + lean * in.decal.mask, own));
    let line = 1.0 - saturate(seam * params.facet * unit / 0.62 / max(0.2 * unit, 1.0));
    return color * exp(params.shade * (0.2 + 0.5 * luck.y + luck.x * vec3f(0.25, 0.0, -0.3) - 1.4 * shadow - 1.5 * line));
}
