// Pours three coats of wet paint down from the top of a projector, which must be upright and write UVs.

struct Params {
    under: vec3f,  // = 0.01, 0.12, 0.6: the colour of the first coat, which runs farthest
    middle: vec3f, // = 0.95, 0.55, 0.01: the colour of the second coat
    over: vec3f,   // = 0.75, 0.02, 0.06: the colour of the last coat
    drips: f32,    // = 12: the number of drips in each coat
    aspect: f32,   // = 1: the projector's height over its width
    run: f32,      // = 1: how far the drips have run, from 0 to 1
    speed: f32,    // = 0.2: how many beads slide down each drip in a second
}

// Joins two shapes with a fillet. A shape is the way out of it, and how far inside it a point is.
fn join(a: vec3f, b: vec3f) -> vec3f {
    const FILLET = 0.3;
    let share = saturate(0.5 + 0.5 * (a.z - b.z) / FILLET);
    return mix(b, a, share) + vec3f(0.0, 0.0, FILLET * share * (1.0 - share));
}

// A stroke from a point straight down by some length.
fn streak(from_top: vec2f, long: f32, radius: f32) -> vec3f {
    let out = from_top - vec2f(0.0, clamp(from_top.y, 0.0, long));
    return vec3f(out / max(length(out), 1e-4), radius - length(out));
}

// The shape of one coat. The unit is the space between two drips.
fn coat(p: vec2f, index: f32) -> vec3f {
    let height = params.drips * params.aspect;
    let band = 0.95 - 0.22 * index + 0.12 * sin(1.3 * p.x + 4.0 * index);
    let end = params.drips - 1.2;
    var shape = streak(vec2f(p.y - 1.1, p.x - 1.2), end - 1.2, band).yxz;
    let shift = 0.37 * index;
    for (var side = -0.5; side < 1.0; side += 1.0) {
        let column = floor(p.x + shift + side);
        let luck = decal_hash(vec3f(column, index, 0.0));
        let x = column + 0.35 + 0.3 * luck.x - shift;
        if x < 0.8 || x > end + 0.4 {
            continue;
        }
        let long = 0.8 + params.run * max(height - 2.4, 0.0) * (1.0 - 0.2 * index) * (0.08 + 0.92 * luck.y * luck.y);
        let at = vec2f(p.x - x + 0.03 * sin(0.9 * p.y + 9.0 * luck.z), p.y - 1.1);
        let bead = at.y - long * fract(params.speed * decal_time() + 7.0 * luck.x);
        let tip = at.y - long;
        let swelling = 0.55 * exp(-2.5 * tip * tip) + 0.3 * exp(-5.0 * bead * bead) * saturate(-tip) + 0.8 * exp(-0.7 * abs(at.y));
        shape = join(shape, streak(at, long, (0.075 + 0.07 * luck.z) * (1.0 + swelling)));
    }
    return shape;
}

fn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface {
    if in.decal.mask == 0.0 {
        return before;
    }
    let p = in.decal.value.xy * vec2f(1.0, params.aspect) * params.drips;
    let pixel = max(in.decal.footprint * params.drips * max(params.aspect, 1.0), 1e-3);
    let right = cross(vec3f(0.0, 1.0, 0.0), before.normal);
    let down = cross(right, before.normal);
    var colors = array(params.under, params.middle, params.over);
    var after = before;
    for (var i = 0; i < 3; i++) {
        let shape = coat(p, f32(i));
        let depth = shape.z - 0.9 * (1.0 - in.decal.mask);
        let cover = saturate(0.5 + depth / pixel);
        let slope = 1.0 - saturate(depth / 0.2);
        // Each coat shades the one under it, and is darker where it rounds off.
        after.color *= 1.0 - 0.45 * smoothstep(-0.12, 0.0, depth - 0.04 + 0.04 * shape.y);
        // A painted glint keeps it wet where no lamp happens to be mirrored.
        let off = slope * shape.xy - vec2f(-0.55, -0.1);
        let glint = 0.7 * exp(-40.0 * dot(off, off)) * saturate(0.06 / pixel);
        after.color = mix(after.color, mix(colors[i] * (1.0 - 0.3 * slope * slope), vec3f(1.0), glint), cover);
        after.normal = normalize(mix(after.normal, before.normal + 1.3 * slope * (right * shape.x + down * shape.y), cover));
        after.roughness = mix(after.roughness, 0.22, cover);
        after.metallic *= 1.0 - cover;
        after.emissive *= 1.0 - cover;
    }
    return after;
}
