@group(FACE_GROUP) @binding(FACE_BINDING) var<storage> face: Face;

@vertex
fn vertex(in: Vertex) -> Varyings {
    return material_vertex(in, face.origin, face.clip_from_relative);
}

@fragment
fn fragment(in: Varyings, @builtin(front_facing) front_facing: bool) -> @location(0) vec4u {
    return captured(material_surface(in, front_facing, -normalize(in.relative)), front_facing);
}

// A pixel holds one surface, so a blended one is solid where it casts a shadow, and else absent.
@fragment
fn blended(in: Varyings, @builtin(front_facing) front_facing: bool) -> @location(0) vec4u {
    let surface = material_surface(in, front_facing, -normalize(in.relative));
    let clear = GLASS && material_glass(in, 1.0).transmission * (1.0 - surface.metallic) >= 0.5;
    if clear || surface.alpha < material.alpha_cutoff {
        discard;
    }
    return captured(surface, front_facing);
}

fn captured(surface: Surface, front_facing: bool) -> vec4u {
    return select(vec4u(), capture_pack(surface), front_facing || DOUBLE_SIDED);
}
