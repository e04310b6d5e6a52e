// Finds a pixel's place in the last frame, and reads what was there.
@group(1) @binding(0) var bilinear: sampler;
@group(1) @binding(1) var depths: texture_2d<f32>;
@group(1) @binding(2) var motions: texture_2d<f32>;

// The surface that a pixel follows: the nearest among nine samples, so that an edge moves with its object.
struct Followed {
    step: vec2f, // to its last place, in the picture's pixels
    depth: f32,
    last_depth: f32,
    slope: f32, // how much depth changes across a sample, on the middle one's surface
    wire: bool, // the middle one is nearer than those on both its sides
    smooth_surface: bool, // all nine are of one
}

// Depths that differ by this share are of two surfaces.
const EDGE = 0.01;

fn sample_at(texel: vec2i) -> vec2i {
    return clamp(texel, vec2i(), vec2i(view.size) - 1);
}

fn follow(middle: vec2i, size: vec2f) -> Followed {
    let own = textureLoad(depths, middle, 0).x;
    var nearest = middle;
    var depth = own;
    var farthest = own;
    // To the middle one from those at its left and above, and at its right and below.
    var before = vec2f();
    var after = vec2f();
    for (var i = 0; i < 9; i++) {
        let offset = vec2i(i % 3, i / 3) - 1;
        let at = sample_at(middle + offset);
        let other = textureLoad(depths, at, 0).x;
        nearest = select(nearest, at, other > depth);
        depth = max(depth, other);
        farthest = min(farthest, other);
        before += select(vec2f(), vec2f(own - other), vec2i(i) == vec2i(3, 1));
        after += select(vec2f(), vec2f(own - other), vec2i(i) == vec2i(5, 7));
    }
    let motion = textureLoad(motions, nearest, 0);
    let slopes = min(abs(before), abs(after));
    let slope = slopes.x + slopes.y;
    return Followed(
        motion.xy * size / view.size, depth, depth + depth * motion.z, slope,
        any(min(before, after) > vec2f(EDGE * own)), depth - farthest <= EDGE * depth + 2.5 * slope,
    );
}

// The six weights of Lanczos-3 along each axis as five bilinear taps, the middle two being one.
struct Taps {
    outer: vec4f, // x before, y before, x after, y after
    inner: vec4f,
    middle: vec2f,
    first: vec2f, // the centre of the texel at or before the place, and the middle tap, as shares of the picture
    between: vec2f,
    texel: vec2f,
    exact: bool,
}

fn taps_at(place: vec2f, size: vec2f) -> Taps {
    const PI = 3.14159265;
    const NEAR_ENOUGH = 1e-3;
    let first = floor(place - 0.5 + NEAR_ENOUGH) + 0.5;
    let f = max(place - first, vec2f(1e-4));
    // Each weight is sin(pi x) sin(pi x / 3) / x^2. The first factor only changes sign, and the division by their sum removes it.
    let a = sin(PI / 3.0 * f);
    let b = sin(PI / 3.0 * (1.0 - f));
    let c = a + b;
    let near = vec4f(a, b) / (vec4f(f, 1.0 - f) * vec4f(f, 1.0 - f));
    let inner = vec4f(1.0 + f, 2.0 - f);
    let outer = vec4f(2.0 + f, 3.0 - f);
    let middle = near.xy + near.zw;
    return Taps(
        vec4f(b, a) / (outer * outer), -c.xyxy / (inner * inner), middle,
        first / size, (first + near.zw / middle) / size, 1.0 / size, all(f < vec2f(2.0 * NEAR_ENOUGH)),
    );
}

// Twelve of the 25 taps weigh under 0.4% each, and are left out.
fn read_history(history: texture_2d<f32>, t: Taps) -> vec4f {
    if t.exact {
        return textureSampleLevel(history, bilinear, t.first, 0.0);
    }
    let inner = t.first.xyxy + t.texel.xyxy * vec4f(-1.0, -1.0, 2.0, 2.0);
    let outer = t.first.xyxy + t.texel.xyxy * vec4f(-2.0, -2.0, 3.0, 3.0);
    let sides = t.inner * t.middle.yxyx;
    let ends = t.outer * t.middle.yxyx;
    let corners = t.inner.xzxz * t.inner.yyww;
    let sum = tap(history, t.between) * (t.middle.x * t.middle.y)
        + cross_taps(history, inner, t.between) * sides + cross_taps(history, outer, t.between) * ends
        + mat4x4f(tap(history, inner.xy), tap(history, inner.zy), tap(history, inner.xw), tap(history, inner.zw)) * corners;
    return sum / (t.middle.x * t.middle.y + dot(sides + ends + corners, vec4f(1.0)));
}

fn cross_taps(history: texture_2d<f32>, at: vec4f, between: vec2f) -> mat4x4f {
    return mat4x4f(
        tap(history, vec2f(at.x, between.y)), tap(history, vec2f(between.x, at.y)),
        tap(history, vec2f(at.z, between.y)), tap(history, vec2f(between.x, at.w)),
    );
}

fn tap(history: texture_2d<f32>, at: vec2f) -> vec4f {
    return textureSampleLevel(history, bilinear, at, 0.0);
}

fn brightness(color: vec3f) -> f32 {
    return dot(color, vec3f(0.25, 0.5, 0.25));
}
