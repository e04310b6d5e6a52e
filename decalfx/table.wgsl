// The bindings, and the layout of the table that package internal/table writes.

@group(DECAL_GROUP) @binding(DECAL_BINDING) var<uniform> decal_camera: DecalCamera;
@group(DECAL_GROUP) @binding(DECAL_BINDING + 1u) var<storage, read> decal_table: array<vec4u>;
@group(DECAL_GROUP) @binding(DECAL_BINDING + 2u) var decal_buffer: texture_2d_array<u32>;
@group(DECAL_GROUP) @binding(DECAL_BINDING + 3u) var decal_images: texture_2d_array<f32>;
@group(DECAL_GROUP) @binding(DECAL_BINDING + 4u) var decal_sampler: sampler;

struct DecalCamera {
    unused: vec4f,
    clip_from_view: mat4x4f,
    world_from_view: mat4x4f,
    size: vec2f, // zero in passes that have no decal buffer
    slices: array<DecalSlice, 16>,
}

// The part of the decal buffer that holds a layer. It is empty if the layer is not in view.
struct DecalSlice {
    rect: vec4i, // left, top, right, bottom
    index: u32,
}

const DECAL_NONE = 0xffffu; // as an image or a source hook

// Row 0 is the time, and the rows at which the listeners' index, the tree and the projectors begin.
// Row 1 is the same for the previous frame, or zeros if vertex hooks gave then what they give now.
const DECAL_PREVIOUS = 1u;

// The one of those rows that queries follow.
var<private> decal_moment: u32;

fn decal_time() -> f32 {
    return bitcast<f32>(decal_table[0].x);
}

fn decal_row(row: u32) -> vec4f {
    return bitcast<vec4f>(decal_table[row]);
}

fn decal_word(first_row: u32, index: u32) -> u32 {
    return decal_table[first_row + index / 4u][index % 4u];
}

// The first row of an effect's settings. Each parameter has a row after it, and then its textures have one.
struct DecalSettings {
    layer: u32,
    image: u32,
    max_move: f32,
    volume: bool,
    show_through: bool,
    everywhere: bool,
}

fn decal_listener(listener: u32) -> u32 {
    return decal_word(decal_table[0].y, listener);
}

fn decal_settings(row: u32) -> DecalSettings {
    let words = decal_table[row];
    return DecalSettings(words.x, words.y, bitcast<f32>(words.z), (words.w & 1u) != 0u, (words.w & 2u) != 0u, (words.w & 4u) != 0u);
}

// A projector's rows.
const DECAL_CENTRE = 0u; // w: the layers it reaches, and from bit 16 the flags below
const DECAL_X = 1u;      // the rows of the matrix into its shape; w: its opacity
const DECAL_Y = 2u;      // w: its edge fade
const DECAL_Z = 3u;      // w: its radius
const DECAL_AXIS = 4u;   // w: its paint's roughness
const DECAL_COLOR = 5u;
const DECAL_REGION = 6u;
const DECAL_EXTRAS = 7u; // the cosines of its angle fade; image and normal map; source hook
const DECAL_SETTINGS = 8u; // x: the row of its source hook's settings
const DECAL_PROJECTOR_ROWS = 9u;

const DECAL_SPHERE = 1u << 16u;
const DECAL_UVS = 1u << 17u;
const DECAL_PAINTS_COLOR = 1u << 18u;

const DECAL_MAX_TAPS = 8.0;

// A row of taps keeps slanted surfaces sharp, and alike on every driver, as a sampler's anisotropy is not.
struct DecalTaps {
    long: vec2f, // from end to end, in UVs
    width: f32,
    count: f32,
    level: f32,
}

fn decal_taps(dx: vec2f, dy: vec2f) -> DecalTaps {
    let long = select(dy, dx, dot(dx, dx) > dot(dy, dy));
    let texel_size = 1.0 / f32(textureDimensions(decal_images).x);
    let width = max(max(min(length(dx), length(dy)), length(long) / DECAL_MAX_TAPS), texel_size);
    return DecalTaps(long, width, clamp(round(length(long) / width), 1.0, DECAL_MAX_TAPS), log2(width / texel_size));
}

// Images are stored times their alpha, so that filtering lets no hidden colour in.
fn decal_straight(texel: vec4f) -> vec4f {
    return vec4f(saturate(texel.rgb / max(texel.a, 1e-4)), texel.a);
}

fn decal_image(image: u32, uv: vec2f, dx: vec2f, dy: vec2f) -> vec4f {
    if image == DECAL_NONE {
        return vec4f(1.0);
    }
    let row = decal_taps(dx, dy);
    var texel = vec4f();
    for (var i = 0.5; i < row.count; i += 1.0) {
        texel += textureSampleLevel(decal_images, decal_sampler, uv + row.long * (i / row.count - 0.5), image, row.level) / row.count;
    }
    return decal_straight(texel);
}
