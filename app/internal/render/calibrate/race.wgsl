// The same triangles for two rasterisers. Each leaves in a pixel the number of the last triangle that covers it.

@group(0) @binding(0) var<storage, read_write> pixels: array<atomic<u32>>;

const CELLS = SIDE / CELL;

// In pixels. The diagonal is a little askew, so that no pixel's centre lies on it.
fn corner_of(triangle: u32, corner: u32) -> vec2f {
    let cell = vec2u(triangle / 2u, triangle / 2u / CELLS) % CELLS;
    let step = vec2f(f32(corner == 1u), f32(corner == 2u));
    return (vec2f(cell) + select(step, 1.0 - step, triangle % 2u == 1u)) * f32(CELL) + vec2f(0.25, 0.0);
}

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) triangle: u32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let triangle = index / 3u;
    let at = corner_of(triangle, index % 3u) * (2.0 / f32(SIDE)) - 1.0;
    return Varyings(vec4f(at.x, -at.y, f32(1u + triangle / (2u * CELLS * CELLS)) / 16.0, 1.0), triangle);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec2u {
    return vec2u(in.triangle);
}

fn beside(start: vec2f, end: vec2f, point: vec2f) -> f32 {
    return determinant(mat2x2f(end - start, point - start));
}

@compute @workgroup_size(64)
fn rasterise(@builtin(global_invocation_id) id: vec3u) {
    let a = corner_of(id.x, 0u);
    let b = corner_of(id.x, 1u);
    let c = corner_of(id.x, 2u);
    let first = vec2u(min(a, min(b, c)));
    for (var i = 0u; i < CELL * CELL; i++) {
        let pixel = first + vec2u(i % CELL, i / CELL);
        let centre = vec2f(pixel) + 0.5;
        if min(beside(a, b, centre), min(beside(b, c, centre), beside(c, a, centre))) > 0.0 {
            atomicMax(&pixels[pixel.y * SIDE + pixel.x], id.x);
        }
    }
}
