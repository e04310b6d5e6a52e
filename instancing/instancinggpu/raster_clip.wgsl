// From a triangle's number to pieces of it that lie in front of the camera, in clip space.

@group(0) @binding(6) var<storage, read> positions: array<f32>;

// Pieces stay within this many screens of the centre, where fixed point can hold them.
const GUARD_BAND = 64.0;
const CLIP_PLANES = 5u;

fn corners_of(triangle: Triangle) -> mat3x4f {
    let instance = instancing_get(triangle.slot);
    return mat3x4f(corner_at(instance, triangle.vertices.x), corner_at(instance, triangle.vertices.y), corner_at(instance, triangle.vertices.z));
}

fn corner_at(instance: InstancingInstance, vertex: u32) -> vec4f {
    let at = vertex * POSITION_STRIDE;
    let position = vec3f(positions[at], positions[at + 1u], positions[at + 2u]);
    return params.clip_from_relative * vec4f(instancing_position(instance, position, params.origin), 1.0);
}

// How far a point is inside the near plane, and inside the four sides.
fn within_near(p: vec4f) -> f32 {
    return select(p.z, p.w - p.z, params.reversed != 0u);
}

fn within_sides(p: vec4f, screens: f32) -> vec4f {
    return p.w * screens + vec4f(p.xy, -p.xy);
}

fn out_of_view(c: mat3x4f) -> bool {
    let sides = max(within_sides(c[0], 1.0), max(within_sides(c[1], 1.0), within_sides(c[2], 1.0)));
    return any(sides < vec4f()) || max(within_near(c[0]), max(within_near(c[1]), within_near(c[2]))) < 0.0;
}

fn needs_no_clipping(c: mat3x4f) -> bool {
    return inside_guard(c[0]) & inside_guard(c[1]) & inside_guard(c[2]);
}

fn inside_guard(p: vec4f) -> bool {
    return (within_near(p) >= 0.0) & (max(abs(p.x), abs(p.y)) <= p.w * GUARD_BAND);
}

const MOST_CORNERS = 3u + CLIP_PLANES;

// A fan of pieces about its first corner.
struct Polygon {
    pieces: u32,
    corners: array<vec4f, MOST_CORNERS>,
}

// Sutherland and Hodgman's clipping. The array is local, as every thread would pay to clear a private one.
fn clip(c: mat3x4f) -> Polygon {
    // Each plane copies one half to the other.
    var polygon: array<vec4f, 2u * MOST_CORNERS>;
    polygon[0] = c[0];
    polygon[1] = c[1];
    polygon[2] = c[2];
    var count = 3u;
    for (var plane = 0u; plane < CLIP_PLANES && count >= 3u; plane++) {
        let source = (plane & 1u) * MOST_CORNERS;
        let result = MOST_CORNERS - source;
        var kept = 0u;
        var last = polygon[source + count - 1u];
        for (var i = 0u; i < count; i++) {
            let next = polygon[source + i];
            let inside = within(plane, next) >= 0.0;
            if inside != (within(plane, last) >= 0.0) && kept < MOST_CORNERS {
                // Always from the inside out, so that both triangles on an edge cut it alike.
                let a = select(last, next, inside);
                let b = select(next, last, inside);
                polygon[result + kept] = a + (b - a) * (within(plane, a) / (within(plane, a) - within(plane, b)));
                kept++;
            }
            if inside && kept < MOST_CORNERS {
                polygon[result + kept] = next;
                kept++;
            }
            last = next;
        }
        count = kept;
    }
    const AT = (CLIP_PLANES & 1u) * MOST_CORNERS;
    return Polygon(max(count, 2u) - 2u, array(
        polygon[AT], polygon[AT + 1u], polygon[AT + 2u], polygon[AT + 3u], polygon[AT + 4u], polygon[AT + 5u], polygon[AT + 6u], polygon[AT + 7u],
    ));
}

fn within(plane: u32, p: vec4f) -> f32 {
    return select(within_sides(p, GUARD_BAND)[plane & 3u], within_near(p), plane == 0u);
}

// Pieces count from 1.
fn piece_of(polygon: Polygon, piece: u32) -> mat3x4f {
    return mat3x4f(polygon.corners[0], polygon.corners[piece], polygon.corners[piece + 1u]);
}
