// What hooks know of the mesh that they run on.

var<private> decal_own_mesh: DecalMesh;
var<private> decal_mesh_axes: mat3x3f;

// A host calls this before a material's hooks. Only vertex hooks need the axes, which are the mesh's in the world.
fn decal_set_mesh(mesh: DecalMesh, axes: mat3x3f) {
    decal_own_mesh = mesh;
    decal_mesh_axes = axes;
}

fn decal_mesh() -> DecalMesh {
    return decal_own_mesh;
}

// A step in the world, in the mesh's space.
fn decal_mesh_step(step: vec3f) -> vec3f {
    let m = decal_mesh_axes;
    let volume = determinant(m);
    let scaled = step * mat3x3f(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    return select(vec3f(), scaled / volume, abs(volume) > 1e-36);
}

// The decal of a listener that is everywhere.
fn decal_everywhere() -> Decal {
    return Decal(vec3f(decal_own_mesh.uv, 1.0), 1.0, decal_own_mesh.footprint);
}
