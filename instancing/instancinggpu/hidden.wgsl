// A rasteriser moves vertices to a grid, of at least 16 steps a pixel.
const SNAP_PIXELS = 1.0 / 16.0;
// The second test is this many levels finer than the first: up to 9 by 9 cells.
const FINER_LEVELS = 3u;

// A linear function of the world at the eight corners of a box.
fn at_corners(box: Box, offset: vec3f, f: vec4f) -> mat2x4f {
    let steps = f.xyz * box.axes;
    let middle = dot(f, vec4f(offset, 1.0)) + steps.x * vec4f(-1.0, 1.0, -1.0, 1.0) + steps.y * vec4f(-1.0, -1.0, 1.0, 1.0);
    return mat2x4f(middle - steps.z, middle + steps.z);
}

// The least and the greatest of values / w.
fn extent(values: mat2x4f, over_w: mat2x4f) -> vec2f {
    let a = values[0] * over_w[0];
    let b = values[1] * over_w[1];
    return vec2f(least(min(a, b)), -least(-max(a, b)));
}

// It tests bits because a compiler may assume that floats are finite.
fn all_finite(v: vec4f) -> bool {
    return all((bitcast<vec4u>(v) & vec4u(0x7f800000u)) != vec4u(0x7f800000u));
}

// Whether nothing in the box can pass the depth test: it holds no pixel's centre, or its nearest
// corner is behind all the pixels of its rectangle.
fn hidden(box: Box) -> bool {
    let eye = params.eye;
    let offset = box.centre - eye.position;
    let margin = box.slack + eye.margin_metres;
    let nearest = dot(eye.forward, offset) - reach(box, eye.forward) - margin;
    let nearest_w = eye.lens.z * nearest + eye.lens.w;
    if !all_finite(vec4f(nearest)) || nearest <= eye.near || nearest_w <= eye.lens.z * margin {
        return false;
    }

    let w = at_corners(box, offset, eye.to_w);
    let over_w = mat2x4f(1.0 / w[0], 1.0 / w[1]);
    var sides = vec4f(extent(at_corners(box, offset, eye.to_x), over_w), extent(at_corners(box, offset, eye.to_y), over_w)).xzyw;
    // A step of the margin changes x or y, and w.
    let pixels_a_metre = (vec2f(length(eye.to_x.xyz), length(eye.to_y.xyz)).xyxy + abs(sides) * eye.lens.z) / nearest_w;
    sides += vec4f(-1.0, -1.0, 1.0, 1.0) * (margin * pixels_a_metre + eye.margin_pixels + SNAP_PIXELS);
    if !all_finite(sides) {
        return false;
    }
    let last_pixel = vec2f(last_cell(0u));
    let first = max(ceil(sides.xy + last_pixel / 2.0), vec2f(0.0));
    let last = min(floor(sides.zw + last_pixel / 2.0), last_pixel);
    if any(first > last) {
        return true;
    }

    let terms = vec2f(eye.lens.x * nearest, eye.lens.y);
    let nearness = (terms.x + terms.y + 2.0 * ROUNDING * (abs(terms.x) + abs(terms.y))) / nearest_w;
    return covered(vec2u(first), vec2u(last), nearness);
}

// Whether all of a rectangle of pixels is nearer than a nearness. Four cells settle it for most.
fn covered(first: vec2u, last: vec2u, nearness: f32) -> bool {
    let coarse = firstLeadingBit(max(last.x - first.x, last.y - first.y) | 1u) + 1u;
    if coarse <= params.eye.top_level && nearness < farthest(coarse, first >> vec2u(coarse), last >> vec2u(coarse)) {
        return true;
    }
    let level = min(max(coarse, FINER_LEVELS) - FINER_LEVELS, params.eye.top_level);
    let low = first >> vec2u(level);
    let high = last >> vec2u(level);
    var cell = low;
    while cell.y <= high.y && nearness < farthest(level, cell, min(cell + 1u, high)) {
        cell = select(vec2u(low.x, cell.y + 2u), cell + vec2u(2u, 0u), cell.x + 2u <= high.x);
    }
    return cell.y > high.y;
}
