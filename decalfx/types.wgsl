// What hosts and effects pass and are given. Positions are in metres, colours linear, and pixels
// count from the top left, with their centres at halves.

// What the projectors of one layer wrote at a point. It is all zero outside them.
struct Decal {
    value: vec3f,   // the source's red, green and blue, or (u, v, 1); fades do not scale it
    mask: f32,      // from 0 to 1: all the fades, times the source's alpha
    footprint: f32, // how far the UVs move from one pixel to the next, for image()
}

// A point of an object, before any effect has moved it.
struct DecalPoint {
    origin: vec3f, // it lies at origin + offset; an origin near it, such as the camera, keeps it precise
    offset: vec3f,
    normal: vec3f, // of unit length, or zero for no angle fade
    dx: vec3f,     // the steps to the next pixel right and down, dpdx(offset) and dpdy(offset), or zero
    dy: vec3f,
    layers: u32,   // the object's
}

// How a fragment is seen.
struct DecalView {
    pixel: vec2f,
    to_eye: vec3f, // of unit length
    front_facing: bool,
}

// What decal_mesh() returns: the object's own data at a vertex or a fragment.
struct DecalMesh {
    uv: vec2f,
    uv1: vec2f,      // the second set
    footprint: f32,  // how far the first set moves from one pixel to the next, or zero
    color: vec4f,    // of the vertices; white if they have none
    position: vec3f, // in the mesh's own space, before any effect has moved it
    tint: vec4f,     // the instance's
    values: vec4f,   // the instance's own numbers
}

// What a vertex hook did.
struct DecalMove {
    offset: vec3f, // add it to the position
    normal: vec3f, // of the moved surface
}

// What effects and visible decals can change.
struct DecalSurface {
    color: vec3f,
    alpha: f32,
    normal: vec3f, // in the world, on the side that is seen
    roughness: f32,
    emissive: vec3f,
    metallic: f32,
}

// fn vertex(in: DecalVertex) -> vec3f
struct DecalVertex {
    decal: Decal,
    position: vec3f,
    normal: vec3f, // differs between the faces at a hard edge, so moving along it cracks such meshes
    // Of the projectors here, blended like the value.
    centre: vec3f,
    axis: vec3f, // their +Z, of unit length
    radius: f32, // their least half-width
}

// fn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface
struct DecalFragment {
    decal: Decal,
    position: vec3f,
    normal: vec3f,   // the mesh's own
    pixel_size: f32, // in metres on the surface
    pixel: vec2f,
    to_eye: vec3f,
    front_facing: bool,
}

// fn post(in: DecalPixel) -> vec3f
struct DecalPixel {
    decal: Decal,
    color: vec3f,
    pixel: vec2f,
    size: vec2f,     // of the picture
    position: vec3f, // of the receiver, even where it shows through something nearer
    normal: vec3f,   // of the receiver
    hidden: bool,    // something nearer covers the receiver
}

// fn source(in: DecalSample) -> vec4f
struct DecalSample {
    uv: vec2f,
    footprint: f32,
    local: vec3f, // in the projector, from -1 to 1
    position: vec3f,
}
