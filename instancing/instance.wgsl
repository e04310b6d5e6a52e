// 64 bytes. One that cannot be drawn has rows of zeros and no layers.
struct InstancingInstance {
    // The first three rows of worldFromMesh, each with its part of the translation in w.
    rows: mat3x4f,
    data: vec2u,
    layers: u32,
    // Which mesh or LOD it has, and the INSTANCING_MIRRORED bit.
    mesh: u32,
}

// Whether the instance's transform reverses winding.
fn instancing_mirrored(instance: InstancingInstance) -> bool {
    return (instance.mesh & INSTANCING_MIRRORED) != 0u;
}

// A point of the mesh in the world, less origin. With the camera's position as the origin the large
// numbers cancel before the small ones are added, so a mesh far out keeps its shape.
fn instancing_position(instance: InstancingInstance, position: vec3f, origin: vec3f) -> vec3f {
    let rows = instance.rows;
    let offset = vec3f(rows[0].w, rows[1].w, rows[2].w) - origin;
    return vec3f(dot(rows[0].xyz, position), dot(rows[1].xyz, position), dot(rows[2].xyz, position)) + offset;
}

// The mesh's axes in the world: its transform without the translation.
fn instancing_axes(instance: InstancingInstance) -> mat3x3f {
    return transpose(mat3x3f(instance.rows[0].xyz, instance.rows[1].xyz, instance.rows[2].xyz));
}

// A normal of the mesh in the world, of unit length. It stays square to a stretched or sheared
// surface, and on the outside of a mirrored one. Cofactors, unlike an inverse, also serve a flattened mesh.
fn instancing_normal(instance: InstancingInstance, normal: vec3f) -> vec3f {
    let x = instance.rows[0].xyz;
    let y = instance.rows[1].xyz;
    let z = instance.rows[2].xyz;
    let world = vec3f(dot(cross(y, z), normal), dot(cross(z, x), normal), dot(cross(x, y), normal));
    return instancing_unit(select(world, -world, instancing_mirrored(instance)));
}

// A tangent of the mesh in the world, of unit length. As in glTF, the bitangent is
// cross(normal, tangent.xyz) * tangent.w.
fn instancing_tangent(instance: InstancingInstance, tangent: vec4f) -> vec4f {
    let world = vec4f(tangent.xyz, 0.0) * instance.rows;
    return vec4f(instancing_unit(world), select(tangent.w, -tangent.w, instancing_mirrored(instance)));
}

// Unlike normalize, it keeps zero as zero, and its squares neither overflow nor vanish.
fn instancing_unit(v: vec3f) -> vec3f {
    let scaled = v / max(max(abs(v.x), abs(v.y)), max(abs(v.z), 1e-37));
    return scaled * inverseSqrt(max(dot(scaled, scaled), 1e-37));
}
