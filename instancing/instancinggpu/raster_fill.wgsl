// The first step of a kernel: a thread for each triangle, which fills a small one and queues the blocks of a large one.

// A box of a triangle's pixels, ready to be filled.
struct InstancingBox {
    ends: vec4i, // its first pixel and its last
    edges: vec3i, // the edge functions at the first pixel
    number: u32,
    dx: vec3i,
    first_pixel: u32,
    dy: vec3i,
    pitch: u32,
    depth: vec3f,
    reversed: u32,
    // From the first corner to the first pixel. It is exact, so a depth does not depend on where the box starts.
    start: vec2f,
}

fn instancing_box(o: InstancingOutline, ends: vec4i, number: u32, view: InstancingRasterView) -> InstancingBox {
    let dx = o.x.yzx - o.x;
    let dy = o.y.yzx - o.y;
    // Less one on the edges that are not the triangle's own, so that only the signs matter. From pixel to pixel
    // the edge functions change by multiples of the subpixels, so their low bits can go.
    let least = select(vec3i(1), vec3i(), (dy < vec3i()) | ((dy == vec3i()) & (dx > vec3i())));
    let bits = vec3u(INSTANCING_SUBPIXEL_BITS);
    let rest = dy * (o.x & vec3i(INSTANCING_SUBPIXELS - 1)) - dx * (o.y & vec3i(INSTANCING_SUBPIXELS - 1)) - least;
    return InstancingBox(
        ends, instancing_difference(dx, ends.y - (o.y >> bits), dy, ends.x - (o.x >> bits)) + (rest >> bits), number,
        dx, view.first_pixel, dy, view.pitch, o.depth, view.reversed, vec2f(ends.xy * INSTANCING_SUBPIXELS - vec2i(o.x.x, o.y.x)),
    );
}

// What a kernel that discards needs as well. The corners are those of the whole triangle.
struct InstancingTested { corners: mat3x4f, window_corner: vec2i, size: vec2i }

// Visits a box's pixels `stride` apart, from the one at `lane` within it.
fn instancing_fill(box: InstancingBox, lane: vec2i, stride: vec2i, tested: InstancingTested) {
    let first = box.ends.xy + lane;
    let start = box.start + vec2f(lane * INSTANCING_SUBPIXELS);
    let step = vec2f(stride * INSTANCING_SUBPIXELS);
    let bottom = select(box.ends.w, -1, first.x > box.ends.z);
    var row = box.edges + box.dx * lane.y - box.dy * lane.x;
    var edges = row;
    var pixel = first;
    var offset = start;
    while pixel.y <= bottom {
        if (edges.x | edges.y | edges.z) >= 0 {
            let closeness = instancing_closeness(fma(offset.x, box.depth.x, offset.y * box.depth.y) + box.depth.z, !INSTANCING_HITS || box.reversed != 0u);
            let at = box.first_pixel + u32(pixel.y) * box.pitch + u32(pixel.x);
            let in_picture = vec2u(pixel + tested.window_corner);
            if !INSTANCING_DISCARDS || (instancing_may_show(at, closeness) && instancing_covers(in_picture, instancing_weights(tested.corners, in_picture, vec2f(tested.size)))) {
                instancing_plot(at, closeness, box.number);
            }
        }
        pixel.x += stride.x;
        offset.x += step.x;
        edges -= box.dy * stride.x;
        if pixel.x > box.ends.z {
            pixel = vec2i(first.x, pixel.y + stride.y);
            offset = vec2f(start.x, offset.y + step.y);
            row += box.dx * stride.y;
            edges = row;
        }
    }
}

fn instancing_view_of(triangle: InstancingTriangle) -> InstancingRasterView {
    return instancing_views.all[select((triangle.kind >> INSTANCING_VIEW_SHIFT) % INSTANCING_MOST_VIEWS, 0u, INSTANCING_HITS)];
}

@compute @workgroup_size(INSTANCING_THREADS)
fn instancing_triangles(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    if id.x == 0u {
        instancing_end_turn();
    }
    let part = instancing_params.part;
    let first = instancing_planned(part.x, INSTANCING_FIRST_TRIANGLE);
    let end = instancing_planned(part.x + part.y, INSTANCING_FIRST_TRIANGLE);
    let stride = groups.x * INSTANCING_THREADS;
    for (var number = first + min(id.x, end - first); number < end; number += min(stride, end - number)) {
        let triangle = instancing_triangle(number, instancing_stretch_of(number, part));
        let view = instancing_view_of(triangle);
        let volume = instancing_volume(view);
        let corners = instancing_corners(triangle.slot, triangle.vertices, view.origin, view.clip_from_relative);
        if triangle.slot == INSTANCING_NONE || instancing_out_of_view(volume, corners) {
            continue;
        }
        // Piece 0 is the whole triangle. Clipping is rare, so it is done again for each piece, which spares registers.
        var piece = u32(instancing_needs_clipping(volume, corners));
        loop {
            var cut = InstancingPiece(corners, 0u);
            if piece > 0u {
                cut = instancing_clip(volume, corners, piece);
            }
            if piece <= cut.pieces {
                instancing_fill_or_queue(instancing_outline(cut.corners, triangle.kind, view), triangle, piece, corners, view);
            }
            continuing {
                piece++;
                break if piece > cut.pieces;
            }
        }
    }
}

// The thread fills a small triangle itself, and the blocks that a full queue refuses.
fn instancing_fill_or_queue(o: InstancingOutline, triangle: InstancingTriangle, piece: u32, corners: mat3x4f, view: InstancingRasterView) {
    let size = o.high - o.low + 1;
    if any(size <= vec2i()) {
        return;
    }
    let small = size.x * size.y <= INSTANCING_SMALL_BOX && size.x + size.y <= 128;
    var blocks = vec2u(1u);
    var next = 0u;
    if !small {
        blocks = instancing_blocks_of(o);
        next = instancing_enqueue(InstancingBlock(triangle.number, triangle.stretch, piece, blocks.x, 0u), blocks.x * blocks.y);
    }
    for (; next < blocks.x * blocks.y; next++) {
        var ends = vec4i(o.low, o.high);
        if !small {
            ends = instancing_block(o, next, blocks.x);
        }
        instancing_fill(instancing_box(o, ends, triangle.number, view), vec2i(), vec2i(1), InstancingTested(corners, view.window_corner, view.size));
    }
}
