// The two steps of a kernel: a thread for each triangle, and then 32 for each block of a large one.

const INSTANCING_LANES = vec2i(8, 4);
const INSTANCING_BLOCK = vec2i(INSTANCING_BLOCK_WIDTH, INSTANCING_BLOCK_WIDTH / 2);
const INSTANCING_BLOCKS_AT_ONCE = INSTANCING_THREADS / 32u;

// Visits the pixels from box.xy to box.zw, `stride` apart. The corners are those of the whole triangle.
fn instancing_fill(o: InstancingOutline, box: vec4i, stride: vec2i, number: u32, corners: mat3x4f, view: InstancingRasterView) {
    let dx = o.x.yzx - o.x;
    let dy = o.y.yzx - o.y;
    // Less one on the edges that are not the triangle's own, so that only the signs matter. From pixel to pixel
    // the edge functions change by multiples of the subpixels, so their low bits can go.
    let least = select(vec3i(1), vec3i(), (dy < vec3i()) | ((dy == vec3i()) & (dx > vec3i())));
    let bits = vec3u(INSTANCING_SUBPIXEL_BITS);
    let rest = dy * (o.x & vec3i(INSTANCING_SUBPIXELS - 1)) - dx * (o.y & vec3i(INSTANCING_SUBPIXELS - 1)) - least;
    var row = instancing_difference(dx, box.y - (o.y >> bits), dy, box.x - (o.x >> bits)) + (rest >> bits);
    var edges = row;
    var pixel = box.xy;
    // From the first corner. It is exact, so a depth does not depend on where the box starts.
    let start = vec2f(box.xy * INSTANCING_SUBPIXELS - vec2i(o.x.x, o.y.x));
    var offset = start;
    let step = vec2f(stride * INSTANCING_SUBPIXELS);
    let bottom = select(box.w, -1, box.x > box.z);
    while pixel.y <= bottom {
        if (edges.x | edges.y | edges.z) >= 0 {
            let closeness = instancing_closeness(fma(offset.x, o.depth.x, offset.y * o.depth.y) + o.depth.z, !INSTANCING_HITS || view.reversed != 0u);
            let at = view.first_pixel + u32(pixel.y) * view.pitch + u32(pixel.x);
            let in_picture = vec2u(pixel + view.window_corner);
            if !INSTANCING_DISCARDS || (instancing_may_show(at, closeness) && instancing_covers(in_picture, instancing_weights(corners, in_picture, vec2f(view.size)))) {
                instancing_plot(at, closeness, number);
            }
        }
        pixel.x += stride.x;
        offset.x += step.x;
        edges -= dy * stride.x;
        if pixel.x > box.z {
            pixel = vec2i(box.x, pixel.y + stride.y);
            offset = vec2f(start.x, offset.y + step.y);
            row += dx * stride.y;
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
        var box = vec4i(o.low, o.high);
        if !small {
            box = instancing_block(o, next, blocks.x);
        }
        instancing_fill(o, box, vec2i(1), triangle.number, corners, view);
    }
}

@compute @workgroup_size(INSTANCING_LANES.x, INSTANCING_LANES.y, i32(INSTANCING_BLOCKS_AT_ONCE))
fn instancing_blocks(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let queued = instancing_queued();
    for (var i = id.z; i < queued.x + queued.y; i += groups.z * INSTANCING_BLOCKS_AT_ONCE) {
        let block = instancing_dequeue(queued, i);
        let triangle = instancing_triangle(block.triangle, block.stretch);
        let view = instancing_view_of(triangle);
        let corners = instancing_corners(triangle.slot, triangle.vertices, view.origin, view.clip_from_relative);
        var piece = corners;
        if block.piece > 0u {
            piece = instancing_clip(instancing_volume(view), corners, block.piece).corners;
        }
        let o = instancing_outline(piece, triangle.kind, view);
        instancing_fill(o, instancing_block(o, block.index, block.columns) + vec4i(vec2i(id.xy), 0, 0), INSTANCING_LANES, block.triangle, corners, view);
    }
}
