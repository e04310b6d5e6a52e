@group(DEPTH_GROUP) @binding(0) var opaque_depth: texture_depth_2d;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> ParticlesBillboard {
    return particles_billboard(index);
}

@fragment
fn fragment(b: ParticlesBillboard) -> @location(0) vec4f {
    var color = particles_billboard_color(b);
    let depth = textureLoad(opaque_depth, vec2u(b.clip.xy), 0);
    if depth > 0.0 {
        color.a *= particles_billboard_fade(b, view_distance(view_unproject(b.clip.xy, depth) - b.relative));
    }
    if color.a <= 0.0 {
        discard;
    }
    var radiance = color.rgb;
    if ANY_LIT && particles_billboard_lit(b) {
        let ball = particles_billboard_ball(b);
        var matte = Surface();
        matte.base_color = color.rgb;
        matte.normal = ball.normal;
        matte.roughness = 1.0;
        matte.occlusion = 1.0;
        radiance = shade(matte, view_sight(ball.relative, b.clip.xy));
    }
    return particles_billboard_blend(b, pre_expose(radiance), color.a);
}
