// Percentage-closer soft shadows (Fernando, 2005), with the blockers sorted into four layers by
// distance. Each layer is filtered at its own width, and the results are multiplied.

// The most taps that look for blockers, and that filter one layer.
const SHADOWATLAS_SEARCH_TAPS = 24.0;
const SHADOWATLAS_FILTER_TAPS = 20.0;

// A penumbra whose radius is less than this many texels is left to shadowatlas_filter. Up close it may be
// twice that, as the steps of the texels would still show through it.
const SHADOWATLAS_SHARP = 0.7;

// Of a stored depth, as a share of it.
const SHADOWATLAS_ROUNDING = 3e-7;

// A turn by the golden angle, which spreads any number of taps evenly.
const SHADOWATLAS_TURN = mat2x2f(-0.7373689, 0.6754903, -0.6754903, -0.7373689);

// The rays from a point to all of a light. The one to a place s on the light, from -1 to 1, passes a
// blocker at the offset light * s * gap in the map. Under a sun the gap is the blocker's distance from
// the point. Under a lamp it is that over its distance from the lamp.
struct ShadowatlasCone {
    word: u32,
    cube: bool,
    face: vec2f, // unless it is a cube
    face_size: vec2f,
    // From an offset and 1 to right, up and forward in the face, or to a direction in a cube.
    map_from_offset: mat3x3f,
    // The stored depth is (base + gap) * scale / forward.
    base: f32,
    scale: f32,
    texel: f32, // as an offset
    magnified: f32,
    slope: vec2f, // the gap of the point's own plane, by offset
    light: mat2x2f,
    lean: vec2f, // by what share of its distance each of the light's axes is nearer
    round: bool,
    widest: f32, // the largest gap that is told apart
}

struct ShadowatlasTap {
    at: vec2f, // in texels
    depth_per_gap: f32,
}

fn shadowatlas_tap(cone: ShadowatlasCone, offset: vec2f) -> ShadowatlasTap {
    var on = ShadowatlasOnFace(cone.face, cone.map_from_offset * vec3f(offset, 1.0));
    if cone.cube {
        on = shadowatlas_on_cube(on.local);
    }
    let nearness = 1.0 / max(on.local.z, 1e-3);
    let at = shadowatlas_corner(cone.word, on.face, cone.face_size) + shadowatlas_texels(cone.face_size, on.local.xy * nearness);
    return ShadowatlasTap(at, cone.scale * nearness);
}

fn shadowatlas_gap(cone: ShadowatlasCone, offset: vec2f) -> f32 {
    let tap = shadowatlas_tap(cone, offset);
    return shadowatlas_load(vec2u(tap.at), shadowatlas_layer(cone.word)) / tap.depth_per_gap - cone.base;
}

// The share of the texels at a tap whose gap is at most this.
fn shadowatlas_within(cone: ShadowatlasCone, tap: ShadowatlasTap, gap: f32) -> f32 {
    return shadowatlas_compare(tap.at, shadowatlas_layer(cone.word), (cone.base + gap) * tap.depth_per_gap);
}

fn shadowatlas_slope(normal_across: vec2f, n_dot_l: f32) -> vec2f {
    return -normal_across / max(n_dot_l, 0.002);
}

// The layers run from the light to the point.
struct ShadowatlasBlockers {
    gaps: vec4f, // each layer's mean, or 0 if it is empty
    lowest: f32, // the last layer's lower bound
    // How much of each layer is open, going by the nearest taps that the layers before it do not hide.
    guess: vec4f,
    umbra: bool,
}

fn shadowatlas_search(cone: ShadowatlasCone, spread: f32, noise: vec2f, averaged: bool) -> ShadowatlasBlockers {
    let texel_gap = cone.texel / spread;
    let octaves = log2(cone.widest / texel_gap);
    let bounds = cone.widest * exp2(-max(octaves, 2.0) * vec3f(0.3, 0.55, 0.8));
    let taps = max(ceil(min(4.0 * octaves, SHADOWATLAS_SEARCH_TAPS) * select(1.0, 0.5, averaged)), 4.0);
    let rounding = SHADOWATLAS_ROUNDING * cone.base;
    var sums = vec4f();
    var weights = vec4f();
    var nearby = vec4f();
    var nearby_open = 0.0;
    var least = cone.widest;
    var hidden_below = 0.0;
    var heading = vec2f(cos(6.2831853 * noise.x), sin(6.2831853 * noise.x)) * select(1.25, 1.0, cone.round);
    // The first tap is the point's own. The rest crowd towards it, where the narrow penumbras are.
    for (var i = 0.0; i <= taps; i += 1.0) {
        let along = max(i - noise.y, 0.0) / taps;
        let reach = select(mix(texel_gap, cone.widest, along * along), 0.0, i == 0.0);
        let offset = cone.light * heading * reach;
        heading = SHADOWATLAS_TURN * heading;
        let plane = dot(cone.slope, offset);
        let found = shadowatlas_gap(cone, offset);
        let closeness = texel_gap / (reach + texel_gap);
        let nearness = (closeness * closeness) * (closeness * closeness);
        if found <= plane + rounding {
            nearby_open += select(0.0, nearness, plane <= reach);
            continue;
        }
        let gap = clamp(found, rounding, cone.widest);
        let past = step(bounds, vec3f(gap));
        let layer = vec4f(past, 1.0) - vec4f(0.0, past);
        if i == 0.0 {
            hidden_below = dot(layer.xyz, bounds);
        }
        // What barely rises from the plane may be the surface itself, under a normal map, or a wall behind it.
        let clearly = found > max(plane, 0.0) + 0.5 * spread * reach * (1.0 + length(cone.slope));
        nearby += layer * (nearness * select(0.02, 1.0, clearly));
        // One near the cone counts, as so few taps may miss its part inside. So does one that may go on
        // behind the blocker over the point.
        let inside = min((gap + texel_gap) / max(reach, texel_gap), 1.0);
        if (inside > 0.25 && found > rounding) || gap < hidden_below {
            // The wider a blocker's penumbra, the less of the light it hides.
            let hides = inside * inside * inside * texel_gap / (gap + texel_gap);
            let weight = hides * hides;
            sums += layer * (gap * weight);
            weights += layer * weight;
            least = min(least, gap);
        }
    }
    // With no open tap, the point may be under something that the blockers hide from them all.
    let lowest = select(0.5 * least, -cone.base, nearby_open == 0.0);
    let beyond = nearby_open + vec4f(nearby.y + nearby.z + nearby.w, nearby.z + nearby.w, nearby.w, 0.0);
    // With blockers in the first layer, the taps barely reach across their penumbra.
    let umbra = nearby_open == 0.0 && weights.x == 0.0 && any(weights > vec4f());
    return ShadowatlasBlockers(sums / max(weights, vec4f(1e-30)), lowest, beyond / max(beyond + nearby, vec4f(1e-30)), umbra);
}

// One layer of blockers: their mean gap, and the bounds of their gaps. The first has no upper one, and 0 for it.
struct ShadowatlasLayer {
    gap: f32,
    low: f32,
    high: f32,
}

// How open a layer is where nearer blockers hide it. Lines are drawn through the point, as far as a reach. A caster
// that comes out from under them at both ends of one, and goes on, lies in between too. With no such news the guess stands.
fn shadowatlas_bridge(cone: ShadowatlasCone, layer: ShadowatlasLayer, reach: f32, guess: f32, noise: vec2f) -> f32 {
    const LINES = 12.0;
    let place = cone.light * vec2f(cos(6.2831853 * noise.x), sin(6.2831853 * noise.x)) * (sqrt(noise.y) * layer.gap);
    var open = guess;
    var line = 0.0;
    let start = max(1.5 * cone.texel, reach / 64.0);
    var away = start;
    var found = vec2f(); // of the taps that came out: how many, and how many of them met the layer
    // One loop walks along both ends of each line in turn, so that a CPU driver runs it once.
    while line < LINES {
        let angle = (line + noise.y) * (3.1415927 / LINES);
        let offset = place + vec2f(cos(angle), sin(angle)) * away;
        let gap = shadowatlas_gap(cone, offset);
        let plane = dot(cone.slope, offset) + SHADOWATLAS_ROUNDING * cone.base;
        let hidden = gap > max(layer.high, plane);
        found += select(vec2f(1.0, f32(gap > max(layer.low, plane))), vec2f(), hidden);
        away *= 1.4;
        if found.y == 4.0 {
            return 0.0;
        }
        let mixed = found.y > 0.0 && found.y < found.x;
        if mixed || found.x == 4.0 || (hidden && abs(away) > reach) {
            open = select(open, 1.0, found.x == 4.0 && !mixed);
            line += 1.0;
            found = vec2f();
            away = start;
        } else if found.x == 2.0 && away > 0.0 {
            away = -start;
        }
    }
    return open;
}

// Returns the light that passes a layer, and all the light, of the taps that no nearer layer hides. Then all the light.
fn shadowatlas_pass(cone: ShadowatlasCone, layer: ShadowatlasLayer, taps: f32, noise: vec2f) -> vec3f {
    var sums = vec3f();
    var heading = vec2f(cos(6.2831853 * noise.x), sin(6.2831853 * noise.x));
    for (var i = 0.0; i < taps; i += 1.0) {
        let along = (i + noise.y) / taps;
        let s = select(vec2f(along, fract(i * 0.618034 + noise.x)) * 2.0 - 1.0, heading * sqrt(along), cone.round);
        heading = SHADOWATLAS_TURN * heading;
        let nearer = 1.0 / max(1.0 - dot(cone.lean, s), 0.25);
        let ray = cone.light * s * nearer;
        // The light that this ray brings: both cosines, over the square of its length.
        let length2 = 1.0 + dot(ray, ray);
        let weight = max(1.0 - dot(cone.slope, ray), 0.0) * nearer * nearer * nearer / (length2 * length2);
        // No penumbra is narrower than the texels.
        let offset = ray * layer.gap + vec2f(-s.y, s.x) * (0.6 * cone.texel);
        let tap = shadowatlas_tap(cone, offset);
        let plane = dot(cone.slope, offset) + SHADOWATLAS_ROUNDING * cone.base;
        var seen = 1.0;
        if layer.high > 0.0 {
            seen = shadowatlas_within(cone, tap, max(layer.high, plane));
        }
        sums += weight * vec3f(shadowatlas_within(cone, tap, max(layer.low, plane)), seen, 1.0);
    }
    return sums;
}

// The share of the light that reaches the point, or -1 if no penumbra there is wider than a texel.
fn shadowatlas_penumbra(cone: ShadowatlasCone, pixel: ShadowatlasPixel) -> f32 {
    let sharp = SHADOWATLAS_SHARP * cone.texel * (1.0 + cone.magnified);
    let spread = max(length(cone.light[0]), length(cone.light[1]));
    if !(spread * cone.widest > sharp) {
        return -1.0;
    }
    let noises = vec2f(pixel.noise, fract(pixel.noise * 13.0));
    let blockers = shadowatlas_search(cone, spread, noises, pixel.averaged);
    if blockers.umbra {
        return 0.0;
    }
    var gaps = blockers.gaps;
    if max(max(gaps.x, gaps.y), max(gaps.z, gaps.w)) * spread < sharp {
        return -1.0;
    }
    let most_taps = SHADOWATLAS_FILTER_TAPS * inverseSqrt(dot(sign(gaps), vec4f(1.0)));
    var guess = blockers.guess;
    var lit = 1.0;
    var high = 0.0;
    let reach = 2.5 * max(max(gaps.x, gaps.y), max(gaps.z, gaps.w)) * spread;
    while gaps.x + gaps.y + gaps.z + gaps.w > 0.0 && lit > 0.0 {
        while gaps.x == 0.0 {
            gaps = vec4f(gaps.yzw, 0.0);
            guess = guess.yzwx;
        }
        let gap = gaps.x;
        gaps.x = 0.0;
        let next = max(gaps.y, max(gaps.z, gaps.w));
        let low = select(blockers.lowest, sqrt(gap * next), next > 0.0);
        let taps = ceil(min(4.0 + 3.0 * gap * spread / cone.texel, most_taps));
        let layer = ShadowatlasLayer(gap, low, high);
        let sums = shadowatlas_pass(cone, layer, taps, noises);
        const DOUBT = 0.02;
        var hidden = vec2f(guess.x, 1.0) * DOUBT;
        if sums.y < 0.25 * sums.z {
            hidden = vec2f(shadowatlas_bridge(cone, layer, reach, guess.x, noises), 1.0) * max(sums.z - 4.0 * sums.y, DOUBT);
        }
        lit *= (sums.x + hidden.x) / (sums.y + hidden.y);
        high = low;
    }
    return lit;
}
