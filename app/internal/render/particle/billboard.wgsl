@group(DEPTH_GROUP) @binding(0) var opaque_depth: texture_depth_2d;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> ParticlesBillboard {
    var b = particles_billboard(index);
    b.key = grid_of(index / 6u); // only casters need the key
    return b;
}

@fragment
fn fragment(b: ParticlesBillboard) -> Lit {
    var color = particles_billboard_color(b);
    let depth = textureLoad(opaque_depth, vec2u(b.clip.xy), 0);
    if depth > 0.0 {
        color.a *= particles_billboard_fade(b, view_distance(view_unproject(b.clip.xy, depth) - b.relative));
    }
    if color.a <= 0.0 {
        discard;
    }
    var radiance = pre_expose(color.rgb);
    if ANY_LIT && particles_billboard_lit(b) {
        radiance = min(color.rgb * light_on(b), vec3f(65000.0));
    }
    let blended = particles_billboard_blend(b, radiance, color.a);
    return Lit(blended, vec4f(0.0, 0.0, 0.0, blended.a));
}
