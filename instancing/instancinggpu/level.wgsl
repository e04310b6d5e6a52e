// Levels of detail, as the root package's gauge.go picks them.

struct Lod {
    centre: vec3f,
    radius: f32,
    min_sizes: array<vec4f, 2>,
    meshes: array<u32, 8>,
}

struct Gauge {
    position: vec3f,
    scale: f32,
    orthographic: u32,
}

@group(0) @binding(4) var<storage, read> lods: array<Lod>;

// A chooser's word for a slot has the level in this many bits, and above them who had the slot.
const CHOICE_BITS = 4u;

// The index of an instance's LOD, or 0.
fn lod_of(mesh: u32) -> u32 {
    return select(0u, mesh % (1u << INSTANCING_LOD_BITS), (mesh & INSTANCING_LOD) != 0u);
}

// A LOD's sphere in the world, and its thresholds.
struct Measured {
    centre: vec3f,
    diameter: f32,
    min_sizes: array<vec4f, 2>,
}

fn measure(rows: mat3x4f, lod: u32) -> Measured {
    let squares = rows[0].xyz * rows[0].xyz + rows[1].xyz * rows[1].xyz + rows[2].xyz * rows[2].xyz;
    let scale = sqrt(max(max(squares.x, squares.y), squares.z));
    return Measured(vec4f(lods[lod].centre, 1.0) * rows, 2.0 * lods[lod].radius * scale, lods[lod].min_sizes);
}

fn level_at(sphere: Measured, gauge: Gauge, factor: f32) -> u32 {
    let away = select(max(distance(sphere.centre, gauge.position), 1e-18), 1.0, gauge.orthographic != 0u);
    let size = vec4f(factor * sphere.diameter * gauge.scale / away);
    let passed = vec4u(size < sphere.min_sizes[0]) + vec4u(size < sphere.min_sizes[1]);
    return select(passed.x + passed.y + passed.z + passed.w, 0u, gauge.scale == 0.0);
}
