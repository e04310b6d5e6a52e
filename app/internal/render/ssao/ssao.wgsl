// The steps of SSAO are shrink, gather, blur and apply.
@group(SSAO_GROUP) @binding(0) var ssao_lit: texture_2d<f32>;
@group(SSAO_GROUP) @binding(1) var ssao_in: texture_2d<u32>;
@group(SSAO_GROUP) @binding(2) var ssao_out: texture_storage_2d<rgba32uint, write>;

// A texel stands for the top left pixel of its four.
struct SsaoTexel {
    depth: f32, // 0 for the sky
    normal: vec3f, // of the geometry
    // Pre-exposed. After shrink it is the pixel's radiance, and then the change in its irradiance over pi.
    light: vec3f,
}

// However wrong the estimate, a pixel keeps this share of its radiance.
const LEAST_KEPT = 0.15;
// A neighbour lies on another surface if it is this many pixels' widths off the plane.
const PLANE_PIXELS = 1.5;

fn ssao_load(texel: vec2i) -> SsaoTexel {
    let words = textureLoad(ssao_in, texel, 0);
    return SsaoTexel(bitcast<f32>(words.x), vec3f(unpack2x16snorm(words.y), unpack2x16float(words.w).y), vec3f(unpack2x16float(words.z), unpack2x16float(words.w).x));
}

fn ssao_store(texel: vec2i, c: SsaoTexel) {
    textureStore(ssao_out, texel, vec4u(bitcast<u32>(c.depth), pack2x16snorm(c.normal.xy), pack2x16float(c.light.rg), pack2x16float(vec2f(c.light.b, c.normal.z))));
}

fn ssao_last() -> vec2i {
    return (vec2i(view.size) - 1) / 2;
}

fn ssao_position(texel: vec2i, depth: f32) -> vec3f {
    return view_unproject(vec2f(2 * texel) + 0.5, depth);
}

// The width of a pixel, in metres.
fn pixel_width(relative: vec3f) -> f32 {
    return 2.0 * length(view.relative_from_clip[1].xyz) / view.size.y * select(view_distance(relative), 1.0, view.orthographic != 0u);
}

// The step to the next pixel along an axis, taken on the side where the surface goes on. On a plane
// depth is linear, so two pixels on that side foretell this one.
fn surface_step(pixel: vec2i, axis: vec2i, depth: f32) -> vec3f {
    let last = vec2i(view.size) - 1;
    var slope = 0.0;
    var least = 2.0;
    for (var side = -1; side <= 1; side += 2) {
        let beyond = pixel + 2 * side * axis;
        let next = gbuffer_depth_at(clamp(pixel + side * axis, vec2i(), last));
        let miss = abs(2.0 * next - gbuffer_depth_at(clamp(beyond, vec2i(), last)) - depth);
        if miss < least && next > 0.0 && all(beyond >= vec2i()) && all(beyond <= last) {
            least = miss;
            slope = (next - depth) * f32(side);
        }
    }
    let centre = vec2f(pixel) + 0.5;
    return view_unproject(centre + vec2f(axis), depth + slope) - view_unproject(centre, depth);
}

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn shrink(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy);
    if any(texel > ssao_last()) {
        return;
    }
    let pixel = 2 * texel;
    var here = SsaoTexel(gbuffer_depth_at(pixel), vec3f(), textureLoad(ssao_lit, pixel, 0).rgb);
    if here.depth > 0.0 {
        // Under a bumpy normal a flat surface would block itself, so that serves only where depth
        // tells nothing, as on a wire. An unlit surface is black, and has none.
        let surface = gbuffer_unpack_core(textureLoad(gbuffer_core, pixel, 0).xy);
        let flat = normalize(cross(normalize(surface_step(pixel, vec2i(0, 1), here.depth)), normalize(surface_step(pixel, vec2i(1, 0), here.depth))));
        here.normal = select(surface.normal, flat, dot(flat, surface.normal) > 0.6 || all(surface.base_color == vec3f()));
    }
    ssao_store(texel, here);
}

// How surely a texel shows the surface at a point.
fn likeness(texel: vec2i, other: SsaoTexel, relative: vec3f, normal: vec3f, width: f32) -> f32 {
    let off_plane = dot(other.normal, ssao_position(texel, other.depth) - relative) / (PLANE_PIXELS * width);
    let turned = saturate(dot(other.normal, normal));
    return select(0.0, turned * turned * saturate(2.0 - abs(off_plane)), other.depth > 0.0);
}

// Averages one whole period of gather's pattern.
@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn blur(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy);
    if any(texel > ssao_last()) {
        return;
    }
    var here = ssao_load(texel);
    if here.depth > 0.0 {
        let relative = ssao_position(texel, here.depth);
        let width = pixel_width(relative);
        let middle = max(min(texel, ssao_last() - 1), vec2i(1));
        var sum = vec4f(here.light, 1.0) * 1e-3;
        for (var i = 0; i < PERIOD * PERIOD; i++) {
            let at = min(middle + vec2i(i % PERIOD, i / PERIOD) - 1, ssao_last());
            let other = ssao_load(at);
            sum += vec4f(other.light, 1.0) * likeness(at, other, relative, here.normal, width);
        }
        here.light = sum.rgb / sum.a;
    }
    ssao_store(texel, here);
}

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn apply(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2f(id.xy) + 0.5;
    if any(pixel > view.size) {
        return;
    }
    var color = textureLoad(ssao_lit, id.xy, 0);
    let depth = gbuffer_depth_at(vec2i(id.xy));
    if depth > 0.0 {
        let surface = gbuffer_surface(id.xy);
        let relative = view_unproject(pixel, depth);
        let width = pixel_width(relative);
        // Even where bilinear weights are 0 a texel counts a little, for pixels that the others do not show.
        let toward = vec2f(id.xy & vec2u(1u)) * 0.48 + 0.02;
        var sum = vec4f(0.0, 0.0, 0.0, 1e-4);
        for (var i = 0; i < 4; i++) {
            let corner = vec2i(i & 1, i >> 1u);
            let at = min(vec2i(id.xy / 2u) + corner, ssao_last());
            let near = mix(1.0 - toward, toward, vec2f(corner));
            let other = ssao_load(at);
            sum += vec4f(other.light, 1.0) * (near.x * near.y * likeness(at, other, relative, surface.normal, width));
        }
        let albedo = select(surface.base_color * ((1.0 - surface.metallic) * surface.occlusion), vec3f(1.0), view.debug != 0u);
        color = vec4f(clamp(color.rgb + albedo * sum.rgb / sum.a, LEAST_KEPT * color.rgb, vec3f(65000.0)), color.a);
    }
    textureStore(radiance, id.xy, color);
}
