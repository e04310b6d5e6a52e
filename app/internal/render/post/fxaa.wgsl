// Fast approximate anti-aliasing, after Timothy Lottes's FXAA paper (2009). A pixel on an edge walks
// along it to both ends of its stair, works out from them how much of it the other side covers, and
// takes that much of its neighbour's light.

@group(0) @binding(0) var aliased: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;
@group(0) @binding(2) var picture: texture_storage_2d<rgba8unorm, write>;

// An edge has at least this contrast: in all, and as a share of its brighter side.
const MIN_CONTRAST = 0.04;
const MIN_RELATIVE_CONTRAST = 0.125;
// The most that a lone pixel takes from its neighbour. More would blur textures.
const SPECK_BLEND = 0.35;
// The longest walk each way, in pixels.
const REACH = 24.0;

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn fxaa(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(picture)) {
        return;
    }
    let pixel = vec2i(id.xy);
    var color = color_at(pixel);
    let center = luma(color);
    let sides = vec4f( // left, right, above, below
        luma_at(pixel + vec2i(-1, 0)), luma_at(pixel + vec2i(1, 0)),
        luma_at(pixel + vec2i(0, -1)), luma_at(pixel + vec2i(0, 1)));
    let brightest = max(center, max(max(sides.x, sides.y), max(sides.z, sides.w)));
    let contrast = brightest - min(center, min(min(sides.x, sides.y), min(sides.z, sides.w)));
    if contrast >= max(MIN_CONTRAST, MIN_RELATIVE_CONTRAST * brightest) {
        color = smooth_edge(pixel, color, sides, contrast);
    }
    textureStore(picture, pixel, vec4f(color, 1.0));
}

fn smooth_edge(pixel: vec2i, color: vec3f, sides: vec4f, contrast: f32) -> vec3f {
    let center = luma(color);
    let corners = vec4f( // above left, above right, below left, below right
        luma_at(pixel + vec2i(-1, -1)), luma_at(pixel + vec2i(1, -1)),
        luma_at(pixel + vec2i(-1, 1)), luma_at(pixel + vec2i(1, 1)));
    let above = vec3f(corners.x, sides.z, corners.y);
    let below = vec3f(corners.z, sides.w, corners.w);
    let left = vec3f(corners.x, sides.x, corners.z);
    let right = vec3f(corners.y, sides.y, corners.w);
    let horizontal = bend(above, vec3f(sides.x, center, sides.y), below) >= bend(left, vec3f(sides.z, center, sides.w), right);

    let steps = select(sides.xy, sides.zw, horizontal) - center;
    let backwards = abs(steps.x) >= abs(steps.y);
    let rise = select(steps.y, steps.x, backwards);
    let axis = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), horizontal);
    let across = select(axis, -axis, backwards);
    let stair = stair_coverage(vec2f(pixel) + 0.5 + 0.5 * across, axis.yx, center, rise);

    let surroundings = dot(2.0 * sides + corners, vec4f(1.0 / 12.0));
    let speck = smoothstep(0.0, 1.0, abs(surroundings - center) / contrast);
    let blend = max(stair, SPECK_BLEND * speck * speck);
    return srgb_from_linear(mix(linear_from_srgb(color), linear_from_srgb(color_at(pixel + vec2i(across))), blend));
}

// How sharply luma bends from the first line of three pixels to the last.
fn bend(first: vec3f, middle: vec3f, last: vec3f) -> f32 {
    return dot(abs(first - 2.0 * middle + last), vec3f(1.0, 2.0, 1.0));
}

// The share of a pixel that lies beyond its edge. The walk starts on the border with the neighbour,
// whose luma is center + rise, and each tap averages the two sides.
fn stair_coverage(start: vec2f, along: vec2f, center: f32, rise: f32) -> f32 {
    let on_edge = center + 0.5 * rise;
    var walked = vec2f(0.0); // backwards and forwards
    var change = vec2f(0.0); // of luma, at the last tap
    var walking = vec2(true);
    while any(walking) {
        walked += select(vec2f(0.0), 1.0 + floor(walked / 6.0), walking);
        change = vec2f(luma_between(start - walked.x * along), luma_between(start + walked.y * along)) - on_edge;
        walking = (abs(change) < vec2f(0.25 * abs(rise))) & (walked < vec2f(REACH));
    }
    // The true edge cuts into this pixel only if the neighbour's side takes over at the nearer end.
    let nearer = select(change.y, change.x, walked.x < walked.y);
    let cuts_in = nearer * sign(rise) >= 0.25 * abs(rise);
    return select(0.0, 0.5 - (min(walked.x, walked.y) - 0.5) / (walked.x + walked.y - 1.0), cuts_in);
}

fn luma(color: vec3f) -> f32 {
    return dot(color, vec3f(0.299, 0.587, 0.114));
}

fn color_at(pixel: vec2i) -> vec3f {
    return textureLoad(aliased, clamp(pixel, vec2i(0), vec2i(textureDimensions(aliased)) - 1), 0).rgb;
}

fn luma_at(pixel: vec2i) -> f32 {
    return luma(color_at(pixel));
}

fn luma_between(position: vec2f) -> f32 {
    return luma(textureSampleLevel(aliased, bilinear, position / vec2f(textureDimensions(aliased)), 0.0).rgb);
}
