// Up close, a straight edge is a staircase of texels whose steps may be far longer than any filter. So
// the edge is followed both ways from the point, and put where it lies on average.

// The pixel that sees a surface.
struct ShadowatlasPixel {
    width: f32, // at the surface; with 0 no edge is straightened
    noise: f32, // from 0 to 1
    averaged: bool, // over frames whose noise differs, so that fewer taps will do
}

// How much to straighten: it fades in as a texel grows from two pixels to three. A grazing light stretches texels.
fn shadowatlas_magnified(texel: f32, n_dot_l: f32, pixel: ShadowatlasPixel) -> f32 {
    return select(0.0, saturate(texel * inverseSqrt(max(n_dot_l, 0.0625)) / pixel.width - 2.0), pixel.width > 0.0);
}

// A face, for lookups by texel.
struct ShadowatlasWindow {
    low: vec2f,
    high: vec2f,
    layer: u32,
    depth: f32,
    at: vec2f, // the point
    slope: vec2f, // of its plane's depth
    // 3 on an edge, else 0. Loops over taps count to it and so stay rolled: a CPU driver runs code that is
    // unrolled even where no pixel takes its branch.
    side: f32,
}

fn shadowatlas_look(window: ShadowatlasWindow, offset: vec2f) -> f32 {
    let at = clamp(window.at + offset, window.low, window.high);
    let depth = window.depth + max(dot(window.slope, at - window.at), 0.0);
    return shadowatlas_compare(at, window.layer, depth);
}

// How far on the lit side of an edge two places are, from -1.5 to 1.5 texels. They lie on either side of an offset.
fn shadowatlas_across(window: ShadowatlasWindow, offset: vec2f, aside: vec2f, to_lit: vec2f) -> vec2f {
    var sums = vec2f(-1.5);
    for (var i = 0.0; i < window.side; i += 1.0) {
        let middle = offset + to_lit * (i - 1.0);
        sums += vec2f(shadowatlas_look(window, middle + aside), shadowatlas_look(window, middle - aside));
    }
    return sums;
}

// Takes what shadowatlas_filter gave. With a doubt above 0, the edge may be one of many that aliasing has made.
fn shadowatlas_straighten(window: ShadowatlasWindow, lit: f32, magnified: f32, doubt: f32) -> f32 {
    // The mean of 3x3 taps is a ramp across an edge, and their moment points up it.
    var moments = vec3f();
    for (var i = 0.0; i < 3.0 * window.side; i += 1.0) {
        let row = floor(i * 0.34);
        let offset = vec2f(i - 3.0 * row, row) - 1.0;
        moments += vec3f(offset, 1.0) * shadowatlas_look(window, offset);
    }
    if dot(moments.xy, moments.xy) < 1e-8 {
        return lit;
    }
    var to_lit = normalize(moments.xy);
    let nearby = moments.z / 3.0 - 1.5;
    let edge = -to_lit * nearby;
    // A thin caster has no one edge to follow.
    var rise = 1.0;
    for (var i = 0.0; i < select(1.0, window.side, doubt > 0.0); i += 1.0) {
        let aside = (1.8 + 1.1 * i) * to_lit;
        let farther = min(rise, shadowatlas_look(window, edge + aside) - shadowatlas_look(window, edge - aside));
        rise = mix(rise, farther, select(doubt, 1.0, i == 0.0));
    }
    let strength = smoothstep(0.4, 1.0, rise) * magnified;
    var sum = vec2f(shadowatlas_across(window, edge, vec2f(), to_lit).x, 1.0);
    var trust = strength;
    // Even steps and tapering weights, or the mean would ripple as stairs come into it and leave.
    for (var i = 1.0; i < 7.0 + window.side && trust > 0.0; i += 1.0) {
        let reach = 1.5 * i;
        let along = vec2f(-to_lit.y, to_lit.x);
        let ends = shadowatlas_across(window, edge, along * reach, to_lit);
        // It stops at a corner, and where the edge curves away.
        trust *= 1.0 - smoothstep(0.9, 1.5, max(max(abs(ends.x), abs(ends.y)), 0.75 * abs(ends.x + ends.y)));
        sum += vec2f(ends.x + ends.y, 2.0) * (trust * (1.0 - 0.01 * i * i));
        to_lit = normalize(to_lit + along * (0.3 * (ends.x - ends.y) / (reach + 1.0)));
    }
    // A short edge, or a curved one, stays where the nearby taps put it.
    let inside = nearby + sum.x / sum.y * smoothstep(3.0, 11.0, sum.y);
    return mix(lit, smoothstep(-1.25, 1.25, inside), strength);
}

// slope is the change in the depth of the point's plane with its place. edge is 0 away from any, and at most 1.
fn shadowatlas_window(word: u32, face: vec2f, face_size: vec2f, place: vec2f, depth: f32, slope: vec2f, edge: f32) -> ShadowatlasWindow {
    let corner = shadowatlas_corner(word, face, face_size);
    return ShadowatlasWindow(
        corner + 0.5, corner + face_size - 0.5, shadowatlas_layer(word), depth, corner + shadowatlas_texels(face_size, place),
        slope * vec2f(2.0, -2.0) / face_size, 3.0 * ceil(edge),
    );
}
