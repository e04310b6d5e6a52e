// Shows the picture as through moving water, which bends each colour differently and gathers light in lines.

struct Params {
    amount: f32,   // = 1.2: how far the picture moves, in hundredths of its height
    size: f32,     // = 14: the length of the waves, in the same unit
    speed: f32,    // = 1: how fast they move
    fringe: f32,   // = 0.2: how much farther blue bends than red
    caustics: f32, // = 0.6: the brightness of the caustics
}

fn post(in: DecalPixel) -> vec3f {
    let unit = in.size.y / 100.0;
    var p = 6.2831853 * (in.pixel - in.size / 2.0) / (unit * max(params.size, 0.01));
    var slope = vec2f();
    var crests = 0.0;
    // Each wave drags the next, which hides that they are regular.
    for (var i = 0.0; i < 5.0; i += 1.0) {
        let way = vec2f(sin(2.4 * i + 0.2), cos(2.4 * i + 0.2));
        let phase = dot(p, way) * (0.7 + 0.17 * i) + params.speed * decal_time() * (1.0 + 0.3 * i);
        slope += way * cos(phase) / (1.0 + 0.5 * i);
        crests += exp(-5.0 * abs(sin(0.5 * phase)));
        p += 0.6 * vec2f(way.y, -way.x) * sin(0.7 * phase);
    }
    // The move dies away with the mask, or its blending would show the picture twice.
    let bend = slope * params.amount * unit * in.decal.mask * in.decal.mask;
    let seen = vec3f(
        decal_picture(in.pixel + bend * (1.0 - params.fringe / 2.0)).r,
        decal_picture(in.pixel + bend).g,
        decal_picture(in.pixel + bend * (1.0 + params.fringe / 2.0)).b,
    );
    return seen * (1.0 + params.caustics * (0.7 * crests * crests - 0.4));
}
