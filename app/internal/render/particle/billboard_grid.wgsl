// A billboard has at least this many samples across it, unless it has fewer pixels.
const SAMPLES_ACROSS = 32.0;
const WIDEST_SPACING = 6.0;
const MOST_SAMPLES_A_SIDE = 384.0;

struct Grids {
    count: atomic<u32>,
    wanted: atomic<u32>, // chunks
    given: atomic<u32>,
    lit: array<LitGrid>,
}

@group(GRID_GROUP) @binding(0) var<storage, read_write> grids: Grids;
// The grid of each listed billboard, and from the far end backwards that of each chunk of samples.
@group(GRID_GROUP) @binding(1) var<storage, read_write> links: array<u32>;
@group(GRID_GROUP) @binding(2) var samples: texture_storage_2d<rgba16float, write>;

fn thread_of(id: vec3u) -> u32 {
    return id.y * SAMPLES_A_ROW + id.x;
}

fn chunks_of(counts: vec2u) -> u32 {
    return (counts.x * counts.y + CHUNK - 1u) / CHUNK;
}

// Gives each lit billboard the grid that it wants.
@compute @workgroup_size(GRID_WORKGROUP)
fn measure(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_of(id);
    if index >= particles_listed {
        return;
    }
    let p = particles_get(particles_list[index].y);
    if !particles_lit(p) {
        return;
    }
    let quad = particles_quad(p, particles_eye);
    var low = view.size;
    var high = vec2f();
    for (var i = 0u; i < 4u; i++) {
        let way = (2.0 * vec2f(vec2u(i & 1u, i >> 1u)) - 1.0) * quad.half;
        let clip = particles_eye.clip_from_relative * vec4f(quad.centre + quad.right * way.x + quad.up * way.y, 1.0);
        let pixel = (clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * view.size;
        low = min(low, select(vec2f(), pixel, clip.w > 0.0));
        high = max(high, select(view.size, pixel, clip.w > 0.0));
    }
    let corner = clamp(floor(low), vec2f(), view.size - 1.0);
    let size = max(min(ceil(high), view.size) - corner, vec2f(1.0));
    let pixel = particles_eye.pixel * select(max(view_distance(quad.centre), 1e-9), 1.0, view.orthographic != 0u);
    let spacing = clamp(2.0 * min(quad.half.x, quad.half.y) / (pixel * SAMPLES_ACROSS), 1.0, WIDEST_SPACING);
    let counts = vec2u(min(ceil(size / spacing), vec2f(MOST_SAMPLES_A_SIDE)));
    let number = atomicAdd(&grids.count, 1u);
    atomicAdd(&grids.wanted, chunks_of(counts));
    grids.lit[number] = LitGrid(Grid(corner, size, counts, 0u), quad, 0.5 * p.size);
    links[index] = number;
}

// Finds room for the samples. If they are too many, all grids get coarser alike.
@compute @workgroup_size(GRID_WORKGROUP)
fn allot(@builtin(global_invocation_id) id: vec3u) {
    let number = thread_of(id);
    let count = atomicLoad(&grids.count);
    if number >= count {
        return;
    }
    // Rounding up may take one more chunk for each grid.
    let room = textureDimensions(samples).y * (SAMPLES_A_ROW / CHUNK) - count;
    let share = f32(room) / f32(atomicLoad(&grids.wanted));
    var counts = grids.lit[number].grid.counts;
    if share < 1.0 {
        let most = max(u32(share * f32(counts.x * counts.y)), 1u);
        counts.x = clamp(u32(sqrt(share) * f32(counts.x)), 1u, most);
        counts.y = min(counts.y, most / counts.x);
    }
    let first = atomicAdd(&grids.given, chunks_of(counts));
    grids.lit[number].grid.counts = counts;
    grids.lit[number].grid.first = first * CHUNK;
}

// Takes a workgroup for each grid.
@compute @workgroup_size(GRID_WORKGROUP)
fn link(@builtin(global_invocation_id) id: vec3u) {
    let number = thread_of(id) / GRID_WORKGROUP;
    if number >= atomicLoad(&grids.count) {
        return;
    }
    let grid = grids.lit[number].grid;
    for (var chunk = id.x % GRID_WORKGROUP; chunk < chunks_of(grid.counts); chunk += GRID_WORKGROUP) {
        links[arrayLength(&links) - 1u - grid.first / CHUNK - chunk] = number;
    }
}

// Where a pixel's ray meets a quad's plane, in metres from its centre.
fn meet(quad: ParticlesQuad, pixel: vec2f) -> vec2f {
    let start = view_unproject(pixel, 1.0);
    let ray = view_to_eye(start);
    let offset = start - quad.centre - ray * (dot(start - quad.centre, quad.to_eye) / max(dot(ray, quad.to_eye), 1e-6));
    return vec2f(dot(offset, quad.right), dot(offset, quad.up));
}

@compute @workgroup_size(GRID_WORKGROUP)
fn light(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_of(id);
    if index / CHUNK >= atomicLoad(&grids.given) {
        return;
    }
    let lit = grids.lit[links[arrayLength(&links) - 1u - index / CHUNK]];
    let cell = vec2u((index - lit.grid.first) % lit.grid.counts.x, (index - lit.grid.first) / lit.grid.counts.x);
    let spacing = lit.grid.size / vec2f(lit.grid.counts);
    let pixel = lit.grid.corner + (vec2f(cell) + 0.5) * spacing;
    let place = meet(lit.quad, pixel);
    // No fragment reads a sample that is more than a cell outside the quad.
    let slack = abs(meet(lit.quad, pixel + vec2f(spacing.x, 0.0)) - place) + abs(meet(lit.quad, pixel + vec2f(0.0, spacing.y)) - place);
    var radiance = vec3f();
    if cell.y < lit.grid.counts.y && all(abs(place) <= lit.quad.half + 2.0 * slack) {
        radiance = ball_light(particles_quad_ball(lit.quad, lit.radius, place), pixel);
    }
    textureStore(samples, id.xy, vec4f(radiance, 0.0));
}
