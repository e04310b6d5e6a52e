// Draws a line just inside the silhouettes of the receivers, with a glow that fades inwards. If it
// shows through, their hidden parts are filled with stripes.

struct Params {
    color: vec3f, // = 0.25, 0.95, 1: the line's colour
    width: f32,   // = 0.45: the line's width, in hundredths of the picture's height
    glow: f32,    // = 0.4: the strength of the glow
    fill: f32,    // = 0.3: the strength of the stripes on hidden parts
    gap: f32,     // = 0.2: the step in depth that makes a silhouette, in metres
}

// The share of a disc of points that lie past a silhouette. Opposite points cancel the surface's slope.
fn beyond(pixel: vec2f, radius: f32) -> f32 {
    const PAIRS = 12.0;
    let here = decal_receiver_distance(pixel);
    var share = 0.0;
    for (var i = 0.0; i < PAIRS; i += 1.0) {
        let reach = round(vec2f(cos(2.4 * i), sin(2.4 * i)) * max(radius * sqrt((i + 1.0) / PAIRS), 0.75));
        let bend = 2.0 - here / decal_receiver_distance(pixel + reach) - here / decal_receiver_distance(pixel - reach);
        share += smoothstep(0.5, 1.0, bend * (here + params.gap) / max(params.gap, 1e-4));
    }
    return share / PAIRS;
}

fn post(in: DecalPixel) -> vec3f {
    let width = params.width * in.size.y / 100.0;
    let line = smoothstep(0.0, 0.3, beyond(in.pixel, 1.3 * width));
    let halo = beyond(in.pixel, 4.5 * width);
    let stripes = smoothstep(-0.4, 0.4, sin(400.0 * (in.pixel.x + in.pixel.y) / in.size.y));
    let wash = params.glow * halo * halo + f32(in.hidden) * params.fill * (0.35 + 0.65 * stripes);
    return mix(in.color, params.color, saturate(max(line, wash)));
}
