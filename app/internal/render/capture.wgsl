struct Face {
    clip_from_relative: mat4x4f,
    origin: vec3f,
}

@group(FACE_GROUP) @binding(FACE_BINDING) var<storage> face: Face;

@vertex
fn vertex(in: Vertex) -> Varyings {
    return material_vertex(in, face.origin, face.clip_from_relative);
}

@fragment
fn fragment(in: Varyings, @builtin(front_facing) front_facing: bool) -> @location(0) vec4f {
    return captured(material_surface(in, front_facing, -normalize(in.relative)), in.relative, front_facing);
}

// Full floats cannot be blended, so such a surface is solid where it casts a shadow, and else absent.
@fragment
fn blended(in: Varyings, @builtin(front_facing) front_facing: bool) -> @location(0) vec4f {
    let surface = material_surface(in, front_facing, -normalize(in.relative));
    if surface.alpha < material.alpha_cutoff {
        discard;
    }
    return captured(surface, in.relative, front_facing);
}

fn captured(surface: Surface, relative: vec3f, front_facing: bool) -> vec4f {
    if !front_facing && !DOUBLE_SIDED {
        return vec4f();
    }
    let cell = world_cell((face.origin - view.origin) + relative);
    return vec4f(shade(surface, Sight(face.origin, relative, -normalize(relative), cell)), 1.0);
}

// The bound view is the world's, which is orthographic and centred. Reading its first matrix here
// would have lavapipe compile the shader again for each draw (see gpu/README.md).
fn world_cell(relative: vec3f) -> ClusterCell {
    let right = view.relative_from_clip[0].xyz;
    let down = -view.relative_from_clip[1].xyz;
    let place = vec2f(dot(relative, right) / dot(right, right), dot(relative, down) / dot(down, down));
    return cluster_cell((place * 0.5 + 0.5) * view.size, view_distance(relative));
}
