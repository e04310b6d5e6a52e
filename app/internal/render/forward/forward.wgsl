@vertex
fn vertex(in: Vertex) -> Varyings {
    return material_vertex(in, view.origin, view.clip_from_relative);
}

@fragment
fn fragment(in: Varyings, @builtin(front_facing) front_facing: bool) -> Lit {
    material_mip_bias = view.mip_bias;
    material_jitter = view.jitter;
    let surface = material_surface(in, front_facing, view_to_eye(in.relative));
    if FADING && surface.alpha >= SOLID_ALPHA {
        discard; // the G-buffer has it
    }
    let alpha = saturate(surface.alpha);
    let black = vec4f(0.0, 0.0, 0.0, alpha);
    if UNLIT {
        return Lit(black, vec4f(min(surface.emissive, vec3f(HALF_MAX)), 1.0) * alpha);
    }
    return Lit(vec4f(pre_expose(shade(surface, view_sight(in.relative, in.clip.xy))), 1.0) * alpha, black);
}
