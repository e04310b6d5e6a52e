// A member's box in the world, and whether a view has it.

struct Bounds {
    centre: vec3f,
    half_size: vec3f,
}

@group(0) @binding(3) var<storage, read> bounds: array<Bounds>;
@group(0) @binding(5) var<storage, read> choices: array<u32>;

struct Box {
    centre: vec3f,
    // Half of each edge.
    axes: mat3x3f,
    // Covers the errors of these tests, of the planes and of the host's vertex stage.
    slack: f32,
    // The member's level, and the sphere that each view is to measure, if gauged.
    level: u32,
    gauged: bool,
    sphere: Measured,
}

// The layers of an entry of instancing_members: none at a level that the chooser did not pick.
fn layers_of(entry: u32) -> u32 {
    let slot = entry % INSTANCING_SLOTS;
    if HAS_LODS && params.chosen != 0u && choices[slot] % (1u << CHOICE_BITS) != entry / INSTANCING_SLOTS {
        return 0u;
    }
    return instancing_instances[slot].layers;
}

fn box_of(entry: u32) -> Box {
    let slot = entry % INSTANCING_SLOTS;
    let rows = instancing_instances[slot].rows;
    var mesh = instancing_instances[slot].mesh & ~INSTANCING_MIRRORED;
    var box: Box;
    if HAS_LODS && lod_of(mesh) != 0u {
        box.level = entry / INSTANCING_SLOTS;
        box.gauged = params.chosen == 0u;
        if box.gauged {
            box.sphere = measure(rows, lod_of(mesh));
        }
        mesh = lods[lod_of(mesh)].meshes[box.level];
    }
    let local = bounds[mesh];
    let world_from_mesh = transpose(rows);
    box.centre = world_from_mesh * vec4f(local.centre, 1.0);
    box.axes = mat3x3f(world_from_mesh[0] * local.half_size.x, world_from_mesh[1] * local.half_size.y, world_from_mesh[2] * local.half_size.z);
    box.slack = ROUNDING * dot(abs(rows[0]) + abs(rows[1]) + abs(rows[2]), vec4f(abs(local.centre) + local.half_size, 1.0));
    return box;
}

// How far the box extends from its centre along a direction.
fn reach(box: Box, direction: vec3f) -> f32 {
    return dot(abs(direction * box.axes), vec3f(1.0));
}

fn behind(box: Box, plane: vec4f) -> bool {
    return dot(plane, vec4f(box.centre, 1.0)) + reach(box, plane.xyz) < -box.slack;
}

fn at_its_level(box: Box, gauge: Gauge) -> bool {
    return !(HAS_LODS && box.gauged) || level_at(box.sphere, gauge, 1.0) == box.level;
}

// With no loop or branch, which a CPU driver pays more for than for the planes.
fn in_first_view(box: Box) -> bool {
    let planes = params.view.planes;
    let outside = behind(box, planes[0]) | behind(box, planes[1]) | behind(box, planes[2]) |
        behind(box, planes[3]) | behind(box, planes[4]) | behind(box, planes[5]);
    return !outside & at_its_level(box, params.view.gauge);
}
