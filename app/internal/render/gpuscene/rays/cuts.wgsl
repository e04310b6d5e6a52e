// Runs a material's effects where a ray meets it, as a shadow pass does.

struct Cut {
    emissive: vec3f,
    program: u32,
    roughness: f32,
    metallic: f32,
    layers: u32,
    blended: u32,
    listeners: array<u32, CUT_EFFECTS>,
    tint: vec4f,
    values: vec4f,
    // The rows that turn a step in the world into one in the mesh. Their w is the mesh's origin in the world.
    to_mesh: array<vec4f, 3>,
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
    let surface = DecalSurface(met.color.rgb, select(1.0, met.color.a, cut.blended != 0u), met.normal, cut.roughness, cut.emissive * cut.tint.rgb, cut.metallic);
    let rows = mat3x4f(cut.to_mesh[0], cut.to_mesh[1], cut.to_mesh[2]);
    let in_mesh = vec4f((met.origin - vec3f(rows[0].w, rows[1].w, rows[2].w)) + met.position, 0.0) * rows;
    decal_set_mesh(DecalMesh(met.uvs.xy, met.uvs.zw, 0.0, met.vertex_color, in_mesh, cut.tint, cut.values), mat3x3f());
    return cut_any_program(cut, point, DecalView(vec2f(), -met.direction, front_facing), surface);
}
