// A triangle on the screen, by the hardware's rules: corners snap to 1/256 of a pixel, edges are tested
// exactly, and a centre on an edge belongs to the triangle below it or to its right.

const INSTANCING_SUBPIXEL_BITS = 8u;
const INSTANCING_SUBPIXELS = 256;
// Corners are at most this many pixels from the picture's middle, so that 32 bits hold an edge's change across a block.
const INSTANCING_GUARD = 8192;

// Clockwise, in subpixels from the centre of the window's first pixel.
struct InstancingOutline {
    x: vec3i,
    y: vec3i,
    area: f32, // twice over
    // The depth's change for a subpixel right and down, and its value at the first corner.
    depth: vec3f,
    // The pixels that it may cover, ends included.
    low: vec2i,
    high: vec2i,
}

// a.x * b.y - a.y * b.x, which keeps its digits where the two nearly cancel (Kahan).
fn instancing_cross(a: vec2f, b: vec2f) -> f32 {
    let second = a.y * b.x;
    return fma(a.x, b.y, -second) + fma(-a.y, b.x, second);
}

// a * b - c * d, exactly up to 2^30 either way, where it stops. Whole numbers wrap, so their low bits are always right.
fn instancing_difference(a: vec3i, b: vec3i, c: vec3i, d: vec3i) -> vec3i {
    const MOST = 1073741824.0;
    let roughly = vec3f(a) * vec3f(b) - vec3f(c) * vec3f(d);
    return select(vec3i(clamp(roughly, vec3f(-MOST), vec3f(MOST))), a * b - c * d, abs(roughly) < vec3f(MOST));
}

fn instancing_outline(c: mat3x4f, kind: u32, view: InstancingRasterView) -> InstancingOutline {
    const FARTHEST = vec3f(INSTANCING_GUARD * INSTANCING_SUBPIXELS);
    let rows = transpose(c);
    let scale = 1.0 / rows[3];
    let half = view.size * (INSTANCING_SUBPIXELS / 2);
    let middle = half - view.window_corner * INSTANCING_SUBPIXELS - INSTANCING_SUBPIXELS / 2;
    var o: InstancingOutline;
    o.x = vec3i(clamp(round(rows[0] * scale * f32(half.x)), -FARTHEST, FARTHEST)) + middle.x;
    o.y = vec3i(clamp(round(rows[1] * scale * f32(-half.y)), -FARTHEST, FARTHEST)) + middle.y;
    let low = vec2i(min(o.x.x, min(o.x.y, o.x.z)), min(o.y.x, min(o.y.y, o.y.z)));
    let high = vec2i(max(o.x.x, max(o.x.y, o.x.z)), max(o.y.x, max(o.y.y, o.y.z)));
    o.low = max((low + (INSTANCING_SUBPIXELS - 1)) >> vec2u(INSTANCING_SUBPIXEL_BITS), vec2i());
    o.high = min(high >> vec2u(INSTANCING_SUBPIXEL_BITS), view.window_size - 1);
    let area = instancing_difference(o.x.yyy - o.x.x, o.y.zzz - o.y.x, o.y.yyy - o.y.x, o.x.zzz - o.x.x).x;
    let back = (area > 0) != ((kind & INSTANCING_BACKWARDS) != 0u);
    if area == 0 || (back && (kind & INSTANCING_TWO_SIDED) == 0u) || any(o.high < o.low) {
        o.high = vec2i(-1);
        return o;
    }
    // The least depth comes first, so that it survives in a triangle that also has large ones.
    var z = rows[2] * scale;
    if z.y < min(z.x, z.z) {
        o = InstancingOutline(o.x.yzx, o.y.yzx, 0.0, vec3f(), o.low, o.high);
        z = z.yzx;
    } else if z.z < z.x {
        o = InstancingOutline(o.x.zxy, o.y.zxy, 0.0, vec3f(), o.low, o.high);
        z = z.zxy;
    }
    if area < 0 {
        o = InstancingOutline(o.x.xzy, o.y.xzy, 0.0, vec3f(), o.low, o.high);
        z = z.xzy;
    }
    let dx = vec2f(o.x.yz - o.x.x);
    let dy = vec2f(o.y.yz - o.y.x);
    o.area = select(instancing_cross(dx, dy), f32(abs(area)), abs(area) < (1 << 30));
    let slope = vec2f(instancing_cross(z.yz - z.x, dy), instancing_cross(dx, z.yz - z.x)) / o.area;
    o.depth = vec3f(slope, z.x + view.slope_bias * f32(INSTANCING_SUBPIXELS) * max(abs(slope.x), abs(slope.y)));
    return o;
}

// A large triangle is cut into bands, and each of those into as many blocks as the widest needs. So a
// sliver has few blocks, however it slants. Returns the blocks in a band, and the bands.
fn instancing_blocks_of(o: InstancingOutline) -> vec2u {
    let size = o.high - o.low + 1;
    let runs = vec3f(abs(o.x.yzx - o.x));
    let rises = vec3f(abs(o.y.yzx - o.y));
    let height = max(rises.x, max(rises.y, rises.z));
    let run = select(select(runs.z, runs.y, rises.y == height), runs.x, rises.x == height);
    let widest = (o.area / f32(INSTANCING_SUBPIXELS) + run * f32(INSTANCING_BLOCK.y)) / height;
    return vec2u((vec2i(i32(clamp(widest, 1.0, f32(size.x))), size.y) + INSTANCING_BLOCK - 1) / INSTANCING_BLOCK);
}

// A block's first pixel and its last. It starts on a multiple of the lanes, where writes fill whole
// lines of a cache, and the last of a band takes the few columns that are left over.
fn instancing_block(o: InstancingOutline, index: u32, columns: u32) -> vec4i {
    let band = index / columns;
    let column = index - band * columns;
    let top = o.low.y + i32(band) * INSTANCING_BLOCK.y;
    let bottom = min(top + INSTANCING_BLOCK.y - 1, o.high.y);
    let span = instancing_span(o, top, bottom);
    let left = (max(span.x, o.low.x) & -INSTANCING_LANES.x) + i32(column) * INSTANCING_BLOCK.x;
    let width = select(INSTANCING_BLOCK.x, 2 * INSTANCING_BLOCK.x, column + 1u == columns);
    return vec4i(left, top, min(left + width - 1, min(span.y, o.high.x)), bottom);
}

// The first and the last column that a triangle may cover in some rows.
fn instancing_span(o: InstancingOutline, top: i32, bottom: i32) -> vec2i {
    let x = vec3f(o.x) / f32(INSTANCING_SUBPIXELS);
    let y = vec3f(o.y) / f32(INSTANCING_SUBPIXELS);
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
