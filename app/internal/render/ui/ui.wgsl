// Each vec4f but the colour is left, top, right, bottom.
struct Quad {
    corners: vec4f, // whole pixels, as fractions of the picture
    uv: vec4f,      // at those corners
    edges: vec4f,   // of the shape, or the ends of a line, in pixels
    color: vec4f,   // linear
    radius: f32,
    kind: u32,
    slice: vec2u,   // the uv that a slice of nine keeps within, as unorm16; otherwise 0
}

@group(0) @binding(0) var<storage> quads: array<Quad>;
@group(1) @binding(0) var sheet: texture_2d<f32>;
@group(1) @binding(1) var smooth_sampler: sampler;

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) edges: vec4f,
    @location(2) @interpolate(flat) color: vec4f, // encoded, unless it tints a picture
    @location(3) @interpolate(flat) radius: f32,
    @location(4) @interpolate(flat) kind: u32,
    @location(5) @interpolate(flat) slice: vec2u,
}

fn encode(linear: vec3f) -> vec3f {
    return select(1.055 * pow(linear, vec3f(1 / 2.4)) - 0.055, 12.92 * linear, linear <= vec3f(0.0031308));
}

fn decode(encoded: vec3f) -> vec3f {
    return select(pow((encoded + 0.055) / 1.055, vec3f(2.4)), encoded / 12.92, encoded <= vec3f(0.04045));
}

@vertex
fn place(@builtin(vertex_index) vertex: u32) -> Fragment {
    let quad = quads[vertex / 6];
    // Two triangles: a bit for each vertex says whether it is at the right, and at the bottom.
    let far = ((vec2u(0x32, 0x2c) >> vec2u(vertex % 6)) & vec2u(1)) == vec2u(1);
    let corner = select(quad.corners.xy, quad.corners.zw, far);
    let color = select(encode(quad.color.rgb), quad.color.rgb, quad.kind >= KIND_IMAGE);
    return Fragment(vec4f(corner * vec2f(2, -2) + vec2f(-1, 1), 0, 1), select(quad.uv.xy, quad.uv.zw, far),
        quad.edges, vec4f(color, quad.color.a), quad.radius, quad.kind, quad.slice);
}

// The part of a pixel that the shape covers: exact along its sides, by distance round its corners.
fn coverage(pixel: vec2f, edges: vec4f, radius: f32) -> f32 {
    let overlap = saturate(min(edges.zw, pixel + 0.5) - max(edges.xy, pixel - 0.5));
    let past_center = max(edges.xy - pixel, pixel - edges.zw) + radius;
    let in_corner = radius > 0 && all(past_center > vec2f(0));
    return min(overlap.x * overlap.y, select(1.0, saturate(radius + 0.5 - length(past_center)), in_corner));
}

fn line_coverage(pixel: vec2f, ends: vec4f, radius: f32) -> f32 {
    let along = ends.zw - ends.xy;
    let nearest = ends.xy + along * saturate(dot(pixel - ends.xy, along) / max(dot(along, along), 1e-12));
    return saturate(min(radius + 0.5 - distance(pixel, nearest), 2 * radius));
}

// A slice takes nothing from its neighbours, which stretching would smear. The axis that is shrunk least
// chooses the mip, so that a side that is squeezed along its length stays sharp across.
fn sample_slice(uv: vec2f, uv_per_pixel: vec2f, slice: vec2u) -> vec4f {
    let size = vec2f(textureDimensions(sheet));
    let footprint = uv_per_pixel * size;
    let level = log2(max(min(footprint.x, footprint.y), 1));
    let low = unpack2x16unorm(slice.x);
    let high = unpack2x16unorm(slice.y);
    let margin = min(0.5 * exp2(ceil(level - 0.01)) / size, (high - low) / 2);
    return textureSampleLevel(sheet, smooth_sampler, min(max(uv, low + margin), high - margin), level);
}

@fragment
fn fill(in: Fragment) -> @location(0) vec4f {
    var texel = textureSample(sheet, smooth_sampler, in.uv);
    let uv_per_pixel = fwidth(in.uv);
    if in.slice.y != 0 {
        texel = sample_slice(in.uv, uv_per_pixel, in.slice);
    }
    var color = in.color;
    switch in.kind {
        case KIND_LINE: { return vec4f(color.rgb, 1) * color.a * line_coverage(in.position.xy, in.edges, in.radius); }
        case KIND_GLYPH: { color.a *= texel.r; }
        case KIND_IMAGE: { color = vec4f(encode(decode(texel.rgb / max(texel.a, 1e-6)) * color.rgb), texel.a * color.a); }
        case KIND_TARGET: { color = vec4f(encode(texel.rgb * color.rgb), color.a); }
        default: {}
    }
    return vec4f(color.rgb, 1) * color.a * coverage(in.position.xy, in.edges, in.radius);
}
