// The volumes of cells, and of the whole view.

// Margins for rounding in the host's pixel and distance.
const PIXEL_MARGIN = 1.0 / 16.0;
const SLICE_MARGIN = 1.0 / 256.0;

// The line of sight of a pixel: at distance z it is at origin + z * slope.
struct Sight {
    origin: vec2f,
    slope: vec2f,
}

// All that lies between two sights, in x and in y, and between two distances.
struct Frustum {
    low: Sight,
    high: Sight,
    near: f32,
    far: f32,
}

fn sight(pixel: vec2f) -> Sight {
    return Sight(cluster_grid.origin + pixel * cluster_grid.origin_per_pixel, cluster_grid.slope + pixel * cluster_grid.slope_per_pixel);
}

fn frustum_of(first_pixel: vec2f, end_pixel: vec2f, near: f32, far: f32) -> Frustum {
    return Frustum(
        sight(first_pixel - PIXEL_MARGIN),
        sight(min(end_pixel, cluster_grid.size) + PIXEL_MARGIN),
        near - ROUNDING * abs(near),
        far + ROUNDING * abs(far),
    );
}

fn view_frustum() -> Frustum {
    return frustum_of(vec2f(0.0), cluster_grid.size, cluster_grid.near, cluster_grid.far);
}

fn cell_frustum(cell: vec3u) -> Frustum {
    let pixel = vec2f(cell.xy) * cluster_grid.tile_pixels;
    let near = select(cluster_slice_start(f32(cell.z) - SLICE_MARGIN), cluster_grid.near, cell.z == 0u);
    let far = select(cluster_slice_start(f32(cell.z + 1u) + SLICE_MARGIN), cluster_grid.far, cell.z + 1u == cluster_slices());
    return frustum_of(pixel, pixel + cluster_grid.tile_pixels, near, max(near, far));
}

// The greatest dot product of a direction with the frustum's points.
fn support(f: Frustum, direction: vec3f) -> f32 {
    let high = direction.xy > vec2f(0.0);
    let per_metre = dot(direction.xy, select(f.low.slope, f.high.slope, high)) + direction.z;
    return dot(direction.xy, select(f.low.origin, f.high.origin, high)) + per_metre * select(f.near, f.far, per_metre > 0.0);
}

// The least and the greatest signed distance of a shape from the plane in which the sights of a
// column of pixels lie (axis is 1, 0), or those of a row (0, 1).
fn extent_beyond(shape: Shape, s: Sight, axis: vec2f) -> vec2f {
    let normal = normalize(vec3f(axis, -dot(axis, s.slope)));
    return extent(shape, normal) - dot(normal.xy, s.origin);
}

// False if one of the frustum's six planes has the whole shape outside it.
fn within_planes(shape: Shape, f: Frustum) -> bool {
    const X = vec2f(1.0, 0.0);
    const Y = vec2f(0.0, 1.0);
    let depth = extent(shape, AHEAD);
    return depth.y >= f.near && depth.x <= f.far
        && extent_beyond(shape, f.low, X).y >= 0.0 && extent_beyond(shape, f.high, X).x <= 0.0
        && extent_beyond(shape, f.low, Y).y >= 0.0 && extent_beyond(shape, f.high, Y).x <= 0.0;
}
