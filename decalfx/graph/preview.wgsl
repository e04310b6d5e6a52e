// Draws a tile for each node. A tile is a wall 2 m wide with a ball in it, under a round projector.

// All that any hook is given.
struct GraphPreview {
    decal: Decal,
    position: vec3f,
    normal: vec3f,
    centre: vec3f,
    axis: vec3f,
    radius: f32,
    pixel_size: f32,
    pixel: vec2f,
    to_eye: vec3f,
    front_facing: bool,
    color: vec3f,
    size: vec2f,
    hidden: bool,
    uv: vec2f,
    footprint: f32,
    local: vec3f,
}

// Nodes are told that the tile has this many pixels a side.
const GRAPH_PIXELS = 256.0;

var<private> graph_preview_uv: vec2f;

fn graph_preview_position(pixel: vec2f) -> vec3f {
    return vec3f((2.0 * pixel / GRAPH_PIXELS - 1.0) * vec2f(1.0, -1.0), 0.0);
}

fn graph_preview_normal(pixel: vec2f) -> vec3f {
    let across = graph_preview_position(pixel).xy;
    return select(vec3f(0.0, 0.0, 1.0), vec3f(across, sqrt(max(1.0 - dot(across, across), 0.0))), length(across) < 1.0);
}

fn graph_preview_distance(pixel: vec2f) -> f32 { return 1.0 - 0.8 * graph_preview_normal(pixel).z; }

fn graph_preview_decal(pixel: vec2f) -> Decal {
    return Decal(vec3f(pixel / GRAPH_PIXELS, 1.0), saturate(1.0 - length(graph_preview_position(pixel))), 1.0 / GRAPH_PIXELS);
}

fn graph_preview_picture(pixel: vec2f) -> vec3f {
    return graph_hsv(pixel.x / GRAPH_PIXELS, 0.7, 1.0 - pixel.y / GRAPH_PIXELS);
}

fn graph_preview_texture(index: u32, uv: vec2f) -> vec4f { return decal_texture_at(index, uv, 0.0); }

fn graph_preview_mesh() -> DecalMesh {
    let uv = graph_preview_uv;
    return DecalMesh(uv, uv, 1.0 / GRAPH_PIXELS, vec4f(1.0), graph_preview_position(uv * GRAPH_PIXELS), vec4f(1.0), vec4f());
}

// A chequer shows through holes.
fn graph_preview_surface(color: vec3f, alpha: f32, normal: vec3f, emissive: vec3f, cut: f32) -> vec3f {
    let behind = 0.015 + 0.05 * fract(0.5 * graph_sum_vec2f(floor(8.0 * graph_preview_uv)));
    let light = 0.15 + 0.85 * saturate(dot(graph_unit(normal, vec3f(0.0, 0.0, 1.0)), vec3f(-0.48, 0.6, 0.64)));
    return mix(vec3f(behind), color * light + emissive, saturate(alpha) * f32(cut <= 0.5));
}

fn post(in: DecalPixel) -> vec3f {
    let tiles = in.pixel / in.size * f32(GRAPH_COLUMNS);
    graph_preview_uv = fract(tiles);
    var at: GraphPreview;
    at.uv = graph_preview_uv;
    at.pixel = at.uv * GRAPH_PIXELS;
    at.size = vec2f(GRAPH_PIXELS);
    at.decal = graph_preview_decal(at.pixel);
    at.footprint = at.decal.footprint;
    at.pixel_size = 2.0 / GRAPH_PIXELS;
    at.position = graph_preview_position(at.pixel);
    at.local = at.position;
    at.normal = graph_preview_normal(at.pixel);
    at.axis = vec3f(0.0, 0.0, 1.0);
    at.to_eye = at.axis;
    at.radius = 1.0;
    at.front_facing = true;
    at.color = graph_preview_picture(at.pixel);
    let before = DecalSurface(vec3f(0.5), 1.0, at.normal, 0.5, vec3f(), 0.0);
    let color = max(graph_preview(at, before, u32(tiles.y) * GRAPH_COLUMNS + u32(tiles.x)), vec3f());
    return color / max(graph_largest_vec3f(color), 1.0); // a bright light keeps its hue
}
