// What the rasteriser's steps share. A host's code may stand beside it, so all names have the library's prefix.

// A job is some views of some runs, and a part of it is the runs that one kernel fills.
struct InstancingRasterParams {
    unused: vec4u,
    // The first stretch in the plan, and how many there are.
    job: vec2u,
    part: vec2u,
    views: u32,
    // Parts take turns with the queue's two sets of counts.
    turn: u32,
    // In the list: where its slots end, and where its totals are.
    marks_at: u32,
    totals_at: u32,
    // In the table: where the list starts, where the members start, and where those end.
    table: vec4u,
}

// The window is the part of the picture that is drawn.
struct InstancingRasterView {
    clip_from_relative: mat4x4f,
    origin: vec3f,
    first_draw: u32, // in the list's draws
    size: vec2i,
    window_corner: vec2i,
    window_size: vec2i,
    first_pixel: u32,
    pitch: u32,
    slope_bias: f32,
    reversed: u32,
    outside: u32, // of every closed mesh
}

struct InstancingRasterViews {
    unused: vec4u,
    all: array<InstancingRasterView, INSTANCING_MOST_VIEWS>,
}

@group(INSTANCING_GROUP) @binding(0) var<uniform> instancing_params: InstancingRasterParams;
@group(INSTANCING_GROUP) @binding(1) var<uniform> instancing_views: InstancingRasterViews;

// A stretch is the triangles of one draw in one view. All of a picture's are numbered in the order that
// hardware would draw them. These are its words in the plan, which ends in one that has only the first.
const INSTANCING_FIRST_TRIANGLE = 0u;
const INSTANCING_MESH_TRIANGLES = 1u;
const INSTANCING_FIRST_INDEX = 2u;
const INSTANCING_BASE_VERTEX = 3u;
const INSTANCING_FIRST_INSTANCE = 4u;
// Its run, its view, and which faces are drawn.
const INSTANCING_KIND = 5u;
const INSTANCING_VIEW_SHIFT = 16u;

// A pixel holds its closeness, which an atomic maximum updates. Zero is the far plane, and nothing.
const INSTANCING_ONE = 0x3f800000u;

fn instancing_closeness(depth: f32, reversed: bool) -> u32 {
    let bits = u32(clamp(bitcast<i32>(depth), 0, i32(INSTANCING_ONE)));
    return select(INSTANCING_ONE - bits, bits, reversed);
}
