struct Face {
    clip_from_relative: mat4x4f,
    origin: vec3f,
}

// The view beside it is the world's.
@group(0) @binding(FACE_BINDING) var<uniform> face: Face;

@vertex
fn vertex(in: Vertex) -> Varyings {
    return material_vertex(in, face.origin, face.clip_from_relative);
}

@fragment
fn fragment(in: Varyings, @builtin(front_facing) front_facing: bool) -> @location(0) vec4f {
    return captured(material_surface(in, front_facing), in.relative, front_facing);
}

// Full floats cannot be blended, so such a surface is solid where it casts a shadow, and else absent.
@fragment
fn blended(in: Varyings, @builtin(front_facing) front_facing: bool) -> @location(0) vec4f {
    let surface = material_surface(in, front_facing);
    if surface.alpha < material.alpha_cutoff {
        discard;
    }
    return captured(surface, in.relative, front_facing);
}

fn captured(surface: Surface, relative: vec3f, front_facing: bool) -> vec4f {
    if !front_facing && !DOUBLE_SIDED {
        return vec4f();
    }
    let in_world_view = (face.origin - view.origin) + relative;
    let pixel = ((view.clip_from_relative * vec4f(in_world_view, 1.0)).xy * vec2f(0.5, -0.5) + 0.5) * view.size;
    let cell = cluster_cell(pixel, view_distance(in_world_view));
    return vec4f(shade(surface, Sight(face.origin, relative, -normalize(relative), cell)), 1.0);
}
