// Cuts a triangle, in clip space, into pieces that lie in front of the camera and within the guard band.

struct InstancingVolume {
    guard: vec2f, // in screens from the centre
    reversed: bool,
}

fn instancing_volume(view: InstancingRasterView) -> InstancingVolume {
    return InstancingVolume(min(f32(2 * INSTANCING_GUARD) / vec2f(view.size), vec2f(64.0)), view.reversed != 0u);
}

// How far a point is inside the near plane, and inside the four sides.
fn instancing_within_near(volume: InstancingVolume, p: vec4f) -> f32 {
    return select(p.z, p.w - p.z, volume.reversed);
}

fn instancing_within_sides(p: vec4f, screens: vec2f) -> vec4f {
    return p.w * screens.xyxy + vec4f(p.xy, -p.xy);
}

fn instancing_out_of_view(volume: InstancingVolume, c: mat3x4f) -> bool {
    let screen = vec2f(1.0);
    let sides = max(instancing_within_sides(c[0], screen), max(instancing_within_sides(c[1], screen), instancing_within_sides(c[2], screen)));
    return any(sides < vec4f()) || max(instancing_within_near(volume, c[0]), max(instancing_within_near(volume, c[1]), instancing_within_near(volume, c[2]))) < 0.0;
}

fn instancing_needs_clipping(volume: InstancingVolume, c: mat3x4f) -> bool {
    return !(instancing_guarded(volume, c[0]) & instancing_guarded(volume, c[1]) & instancing_guarded(volume, c[2]));
}

fn instancing_guarded(volume: InstancingVolume, p: vec4f) -> bool {
    return (instancing_within_near(volume, p) >= 0.0) & all(abs(p.xy) <= p.w * volume.guard);
}

// One of a fan of pieces, and how many there are.
struct InstancingPiece {
    corners: mat3x4f,
    pieces: u32,
}

// Sutherland and Hodgman's clipping. Pieces count from 1. The array is local, as every thread would pay to clear a private one.
fn instancing_clip(volume: InstancingVolume, c: mat3x4f, piece: u32) -> InstancingPiece {
    const PLANES = 5u;
    const MOST_CORNERS = 3u + PLANES;
    // Each plane copies one half to the other.
    var polygon: array<vec4f, 2u * MOST_CORNERS>;
    polygon[0] = c[0];
    polygon[1] = c[1];
    polygon[2] = c[2];
    var count = 3u;
    for (var plane = 0u; plane < PLANES && count >= 3u; plane++) {
        let source = (plane & 1u) * MOST_CORNERS;
        let result = MOST_CORNERS - source;
        var kept = 0u;
        var last = polygon[source + count - 1u];
        for (var i = 0u; i < count; i++) {
            let next = polygon[source + i];
            let within = vec2f(instancing_within(volume, plane, last), instancing_within(volume, plane, next));
            let inside = within.y >= 0.0;
            if inside != (within.x >= 0.0) && kept < MOST_CORNERS {
                // Always from the inside out, so that both triangles on an edge cut it alike.
                let a = select(last, next, inside);
                let ends = select(within, within.yx, inside);
                polygon[result + kept] = a + (select(next, last, inside) - a) * (ends.x / (ends.x - ends.y));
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
    const AT = (PLANES & 1u) * MOST_CORNERS;
    return InstancingPiece(mat3x4f(polygon[AT], polygon[AT + piece], polygon[AT + piece + 1u]), max(count, 2u) - 2u);
}

fn instancing_within(volume: InstancingVolume, plane: u32, p: vec4f) -> f32 {
    return select(instancing_within_sides(p, volume.guard)[plane & 3u], instancing_within_near(volume, p), plane == 0u);
}
