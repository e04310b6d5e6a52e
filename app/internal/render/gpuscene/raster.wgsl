// Runs a material in the compute rasteriser. The pass gives
//
//   fn raster_clip(in: Vertex, out: Varyings, clip_from_relative: mat4x4f) -> vec4f
//   fn raster_test(in: Varyings, front_facing: bool) // which may set material_discarded

var<private> raster_a: Varyings;
var<private> raster_b: Varyings;
var<private> raster_c: Varyings;
var<private> raster_mirrored: bool;

fn instancing_corners(slot: u32, vertices: vec3u, origin: vec3f, clip_from_relative: mat4x4f) -> mat3x4f {
    // As a loop, a long vertex hook is compiled once.
    var left = vertices;
    for (var i = 0u; i < 3u; i++) {
        raster_a = raster_b;
        raster_b = raster_c;
        raster_c = raster_corner(slot, left.x, origin, clip_from_relative);
        left = left.yzx;
    }
    raster_mirrored = instancing_mirrored(instancing_get(slot));
    return mat3x4f(raster_a.clip, raster_b.clip, raster_c.clip);
}

fn raster_corner(slot: u32, vertex: u32, origin: vec3f, clip_from_relative: mat4x4f) -> Varyings {
    let in = fetch_vertex(slot % INSTANCING_SLOTS, vertex); // which tells the compiler that it is not in a list
    var out = material_vertex(in, origin, clip_from_relative);
    out.clip = raster_clip(in, out, clip_from_relative);
    return out;
}

fn instancing_covers(pixel: vec2u, weights: InstancingWeights) -> bool {
    raster_test(material_blend(raster_a, raster_b, raster_c, pixel, weights), weights.counter_clockwise != raster_mirrored);
    return !material_discarded;
}
