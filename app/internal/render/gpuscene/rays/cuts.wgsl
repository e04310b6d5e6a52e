// Runs a material's effects where a ray meets it, as a shadow pass does.

struct Cut {
    emissive: vec3f,
    program: u32,
    roughness: f32,
    metallic: f32,
    layers: u32,
    blended: u32,
    listeners: array<u32, CUT_EFFECTS>,
}

@group(CUT_GROUP) @binding(CUT_BINDING) var<storage, read> cut_table: array<Cut>;

fn trace_hook(met: TraceHookPoint) -> bool {
    if met.hook > arrayLength(&cut_table) {
        return true;
    }
    let cut = cut_table[met.hook - 1u];
    let front_facing = dot(met.normal, met.direction) < 0.0;
    // With the front's normal, a hole is the same from both sides.
    let point = DecalPoint(met.origin, met.position, met.normal, vec3f(), vec3f(), cut.layers);
    let surface = DecalSurface(met.color.rgb, select(1.0, met.color.a, cut.blended != 0u), met.normal, cut.roughness, cut.emissive, cut.metallic);
    return cut_any_program(cut, point, DecalView(vec2f(), -met.direction, front_facing), surface);
}
