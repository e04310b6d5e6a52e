// Finds where each probe can stand, and what it sees from there.
@group(0) @binding(1) var<storage, read_write> probes: array<ShProbe>;
@group(0) @binding(2) var<storage, read_write> sights: array<u32>;

// In cells: how far from a surface a probe would like to be, and how far it may go for that.
const CLEARANCE = 0.2;
const LEASH = 0.6;

// Empties the probes of the cells that have just come into a cascade. A row of workgroups has one grid.
@compute @workgroup_size(64)
fn forget(@builtin(global_invocation_id) id: vec3u) {
    let grid = sh_grids.list[id.y];
    let probe = grid.first + id.x;
    let before = vec3i(cell_of(grid, probe)) + grid.scrolled;
    if id.x < grid.counts.x * grid.counts.y * grid.counts.z && any(vec3u(before) >= grid.counts) {
        probes[probe] = ShProbe(array<vec4f, 7>(), vec3f(), -1.0);
        work.notes[probe] = Note(vec3f(NUDGE_X, NUDGE_Y, NUDGE_Z) * grid.spacing, ROUNDS, 0.0, 0u);
    }
}

@compute @workgroup_size(64)
fn begin_survey(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= batch.count {
        return;
    }
    let probe = task_of(id.x).probe;
    let grid = grid_of(probe);
    let position = probe_position(grid, probe, vec3f());
    for (var i = 0u; i < batch.boxes; i++) {
        if distance(position, clamp(position, batch.corners[2u * i].xyz, batch.corners[2u * i + 1u].xyz)) <= grid.sight {
            work.notes[probe].offset = vec3f(NUDGE_X, NUDGE_Y, NUDGE_Z) * grid.spacing;
            work.notes[probe].rounds = ROUNDS;
        }
    }
}

@compute @workgroup_size(64)
fn judge(@builtin(global_invocation_id) id: vec3u) {
    let probe = task_of(id.x).probe;
    if id.x >= batch.count || !is_surveyed(id.x) {
        return;
    }
    let grid = grid_of(probe);
    let offset = work.notes[probe].offset;
    var backs = 0.0;
    var nearest = vec4f(0.0, 0.0, 0.0, FAR);
    var way_out = vec4f(0.0, 0.0, 0.0, FAR);
    for (var i = 0u; i < SIGHT_RAYS; i++) {
        let seen = found[id.x * SIGHT_RAYS + i];
        if abs(seen.w) < nearest.w {
            nearest = vec4f(seen.xyz, abs(seen.w));
        }
        if seen.w < 0.0 {
            backs += 1.0 / f32(SIGHT_RAYS);
            if -seen.w < way_out.w {
                way_out = vec4f(sight_direction(i), -seen.w);
            }
        }
    }

    // Just behind a lone wall, half of what a probe sees is backs. It may step through, but is not lost if it cannot.
    var step = vec3f();
    if backs > 0.55 || (backs > 0.3 && way_out.w < CLEARANCE * grid.cell) {
        step = way_out.xyz * (way_out.w + CLEARANCE * grid.cell);
    } else if nearest.w < 0.75 * CLEARANCE * grid.cell {
        var room = FAR;
        for (var i = 0u; i < SIGHT_RAYS; i++) {
            if dot(sight_direction(i), nearest.xyz) > 0.9 {
                room = min(room, abs(found[id.x * SIGHT_RAYS + i].w));
            }
        }
        step = nearest.xyz * clamp(0.5 * (room - nearest.w), 0.0, CLEARANCE * grid.cell - nearest.w);
    }
    work.notes[probe].rounds--;
    if work.notes[probe].rounds > 0u && any(step != vec3f()) && all(abs(offset + step) <= LEASH * grid.spacing) {
        work.notes[probe].offset += step;
        return;
    }

    let weight = f32(backs <= 0.55);
    if weight != probes[probe].weight || distance(offset, probes[probe].offset) > 1.5 * CLEARANCE * grid.cell {
        work.notes[probe].subsets = 0u; // its history is of another place
    }
    work.notes[probe].rounds = 0u;
    work.notes[probe].clearance = nearest.w;
    probes[probe].offset = offset;
    probes[probe].weight = weight;
    for (var i = 0u; i < SIGHT_RAYS; i++) {
        let seen = found[id.x * SIGHT_RAYS + i];
        var plane = vec4f(0.0, 0.0, 0.0, 1.0);
        if abs(seen.w) < grid.sight {
            // Through the hit, for the normal as it will be read.
            let normal = unpack4x8snorm(pack4x8snorm(vec4f(seen.xyz, 0.0))).xyz;
            plane = vec4f(normal, -dot(normal, sight_direction(i)) * abs(seen.w) * 2.0 / grid.sight - 1.0);
        }
        sights[probe * SIGHT_RAYS + i] = pack4x8snorm(plane);
    }
}
