// Fills triangles by the hardware's rules: corners snap to 1/256 of a pixel, edges are tested exactly,
// and a centre on an edge belongs to the triangle below it or to its right.

@group(0) @binding(8) var<storage, read_write> pixels: array<atomic<u64>>;

const SUBPIXEL_BITS = 8u;
const SUBPIXELS = 256;
// One thread fills a triangle whose box has at most this many pixels. Larger ones are cut into blocks.
const SMALL_BOX = 64;
const BLOCK = vec2i(64, 32);
const LANES = vec2i(8, 4);

// A triangle on the screen, clockwise, in subpixels from the first pixel's centre.
struct Outline {
    x: vec3i,
    y: vec3i,
    depth: vec3f,
    area: i64,
    // The pixels that it may cover, ends included.
    low: vec2i,
    high: vec2i,
}

fn outline_of(c: mat3x4f, kind: u32) -> Outline {
    let rows = transpose(c);
    let scale = 1.0 / rows[3];
    let half = vec2i(params.size) * (SUBPIXELS / 2);
    var o: Outline;
    o.x = vec3i(round(rows[0] * scale * f32(half.x))) + (half.x - SUBPIXELS / 2);
    o.y = vec3i(round(rows[1] * scale * f32(-half.y))) + (half.y - SUBPIXELS / 2);
    o.depth = rows[2] * scale;
    o.area = i64(o.x.y - o.x.x) * i64(o.y.z - o.y.x) - i64(o.y.y - o.y.x) * i64(o.x.z - o.x.x);
    let back = (o.area > 0) != ((kind & MIRRORED) != 0u);
    if o.area < 0 {
        o = Outline(o.x.xzy, o.y.xzy, o.depth.xzy, -o.area, o.low, o.high);
    }
    let low = vec2i(min(o.x.x, min(o.x.y, o.x.z)), min(o.y.x, min(o.y.y, o.y.z)));
    let high = vec2i(max(o.x.x, max(o.x.y, o.x.z)), max(o.y.x, max(o.y.y, o.y.z)));
    o.low = max((low + (SUBPIXELS - 1)) >> vec2u(SUBPIXEL_BITS), vec2i());
    o.high = min(high >> vec2u(SUBPIXEL_BITS), vec2i(params.size) - 1);
    if o.area == 0 || (back && (kind & TWO_SIDED) == 0u) {
        o.high = vec2i(-1);
    }
    return o;
}

// Visits the pixels from low to high, `stride` apart.
fn fill(o: Outline, number: u32, low: vec2i, high: vec2i, stride: vec2i) {
    // Each edge is opposite the corner that it weighs.
    let dx = o.x.zxy - o.x.yzx;
    let dy = o.y.zxy - o.y.yzx;
    let least = vec3<i64>(select(vec3i(1), vec3i(), (dy < vec3i()) | ((dy == vec3i()) & (dx > vec3i()))));
    // Sums of positive terms keep the small depths of a triangle that also has large ones.
    let base = min(o.depth.x, min(o.depth.y, o.depth.z));
    let rise = (o.depth - base) / f32(o.area);
    let right = vec3<i64>(dy) * i64(-stride.x * SUBPIXELS);
    let down = vec3<i64>(dx) * i64(stride.y * SUBPIXELS);
    let start = low * SUBPIXELS;
    // Less one on the edges that are not the triangle's own, so that only the signs matter.
    var row = vec3<i64>(dx) * vec3<i64>(start.y - o.y.yzx) - vec3<i64>(dy) * vec3<i64>(start.x - o.x.yzx) - least;
    var weights = row;
    var pixel = low;
    while pixel.y <= high.y {
        if (weights.x | weights.y | weights.z) >= 0 {
            let closeness = closeness_of(base + dot(vec3f(weights + least), rise));
            atomicMax(&pixels[u32(pixel.y) * params.size.x + u32(pixel.x)], (u64(closeness) << 32u) | u64(~number));
        }
        pixel.x += stride.x;
        weights += right;
        if pixel.x > high.x {
            pixel = vec2i(low.x, pixel.y + stride.y);
            row += down;
            weights = row;
        }
    }
}

// A thread takes a triangle, and fills it if it is small.
@compute @workgroup_size(TRIANGLE_THREADS)
fn triangles(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let first = plan[params.first_stretch].first_triangle;
    let end = plan[params.first_stretch + params.stretches].first_triangle;
    let stride = groups.x * TRIANGLE_THREADS;
    for (var number = first + min(id.x, end - first); number < end; number += min(stride, end - number)) {
        let triangle = triangle_numbered(number, params.first_stretch);
        let corners = corners_of(triangle);
        if out_of_view(corners) {
            continue;
        }
        if needs_no_clipping(corners) {
            fill_or_queue(outline_of(corners, triangle.kind), number, 0u);
            continue;
        }
        let polygon = clip(corners);
        for (var piece = 1u; piece <= polygon.pieces; piece++) {
            fill_or_queue(outline_of(piece_of(polygon, piece), triangle.kind), number, piece);
        }
    }
}

fn fill_or_queue(o: Outline, number: u32, piece: u32) {
    let size = o.high - o.low + 1;
    if any(size <= vec2i()) {
        return;
    }
    let blocks = blocks_of(o);
    if size.x * size.y <= SMALL_BOX || !enqueue(Block(number, piece, 0u), blocks.x * blocks.y) {
        fill(o, number, o.low, o.high, vec2i(1));
    }
}

// How many columns and rows of blocks cover its box.
fn blocks_of(o: Outline) -> vec2u {
    return vec2u((o.high - o.low + BLOCK) / BLOCK);
}

// A workgroup takes a block of a large triangle.
@compute @workgroup_size(LANES.x, LANES.y)
fn blocks(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_id) lane: vec3u) {
    let queued = queue_counts();
    for (var i = group.x; i < queued.bundled + queued.single; i += groups.x) {
        let block = queued_block(queued, i);
        let triangle = triangle_numbered(block.triangle, params.first_stretch);
        var corners = corners_of(triangle);
        if block.piece > 0u {
            corners = piece_of(clip(corners), block.piece);
        }
        let o = outline_of(corners, triangle.kind);
        let columns = blocks_of(o).x;
        var low = o.low + BLOCK * vec2i(vec2u(block.index % columns, block.index / columns));
        var high = min(low + BLOCK - 1, o.high);
        let span = span_between(o, low.y, high.y);
        low = vec2i(max(low.x, span.x), low.y) + vec2i(lane.xy);
        high.x = min(high.x, span.y);
        if low.x <= high.x {
            fill(o, block.triangle, low, high, LANES);
        }
    }
}

// The first and the last column that a triangle may cover in some rows.
fn span_between(o: Outline, top: i32, bottom: i32) -> vec2i {
    let x = vec3f(o.x) / f32(SUBPIXELS);
    let y = vec3f(o.y) / f32(SUBPIXELS);
    // The margins take up rounding, even at the guard band.
    let rows = vec2f(f32(top) - 0.25, f32(bottom) + 0.25);
    let slope = (x.yzx - x) / select(y.yzx - y, vec3f(1.0), y.yzx == y);
    let enter = x + slope * (clamp(y, vec3f(rows.x), vec3f(rows.y)) - y);
    let leave = x + slope * (clamp(y.yzx, vec3f(rows.x), vec3f(rows.y)) - y);
    let crosses = (max(y, y.yzx) >= vec3f(rows.x)) & (min(y, y.yzx) <= vec3f(rows.y));
    let left = select(vec3f(1e9), min(enter, leave), crosses);
    let right = select(vec3f(-1e9), max(enter, leave), crosses);
    return vec2i(vec2f(min(left.x, min(left.y, left.z)) - 0.25, max(right.x, max(right.y, right.z)) + 0.25));
}
