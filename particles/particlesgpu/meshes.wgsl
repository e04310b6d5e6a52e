// A page of the pool whose particles are meshes.
struct MeshPage {
    first: u32,
    // The emitter's slots from first on.
    count: u32,
    mask: u32,
    // 1 if the host's slots do not hold these particles yet.
    unwritten: u32,
}

struct MeshInstance {
    rows: mat3x4f,
    unused: vec2u,
    mask: u32,
}

@group(0) @binding(4) var<storage, read> mesh_pages: array<MeshPage>;
@group(0) @binding(5) var<storage, read> mesh_slots: array<u32>;
@group(0) @binding(6) var<storage, read_write> instances: array<MeshInstance>;

// It is beyond any buffer where the page has no such particle.
fn host_slot(page: MeshPage, index: u32) -> u32 {
    if index >= page.count {
        return PARTICLES_NONE;
    }
    return mesh_slots[page.first + index];
}

@compute @workgroup_size(256)
fn write_meshes(@builtin(global_invocation_id) id: vec3u) {
    let page = mesh_pages[id.x / PARTICLES_PAGE];
    let index = id.x % PARTICLES_PAGE;
    let slot = host_slot(page, index);
    if slot >= arrayLength(&instances) {
        return;
    }
    let rows = particles_transform(page.first + index);
    instances[slot].rows = rows;
    // A particle of no size is not drawn either.
    instances[slot].mask = select(0u, page.mask, any(rows[0].xyz != vec3f(0.0)));
}

@compute @workgroup_size(256)
fn clear_newborn(@builtin(global_invocation_id) id: vec3u) {
    let page = mesh_pages[id.x / PARTICLES_PAGE];
    let index = id.x % PARTICLES_PAGE;
    let slot = host_slot(page, index);
    if slot >= arrayLength(&instances) {
        return;
    }
    let owner = particles_pages[page.first / PARTICLES_PAGE];
    if page.unwritten != 0u || particles_seniority(owner, page.first + index) < particles_emitters[owner.emitter].fresh {
        instances[slot].rows = mat3x4f();
    }
}
