struct Choice {
    unused: vec4u,
    gauge: Gauge,
    slots: u32,
}

@group(0) @binding(5) var<storage, read_write> choices: array<u32>;
@group(0) @binding(6) var<uniform> choice: Choice;

// Keeps each slot's level while its size is within HYSTERESIS of that level's range.
@compute @workgroup_size(WORKGROUP_SIZE)
fn choose(@builtin(global_invocation_id) id: vec3u) {
    let slot = id.x;
    if slot >= choice.slots {
        return;
    }
    let mesh = instancing_instances[slot].mesh;
    if lod_of(mesh) == 0u {
        choices[slot] = 0u;
        return;
    }
    let sphere = measure(instancing_instances[slot].rows, lod_of(mesh));
    let occupant = (mesh & ~INSTANCING_MIRRORED) >> INSTANCING_LOD_BITS;
    let last = choices[slot];
    let band = select(1.0, 1.0 + HYSTERESIS, last >> CHOICE_BITS == occupant);
    let level = clamp(last % (1u << CHOICE_BITS), level_at(sphere, choice.gauge, band), level_at(sphere, choice.gauge, 1.0 / band));
    choices[slot] = (occupant << CHOICE_BITS) | level;
}
