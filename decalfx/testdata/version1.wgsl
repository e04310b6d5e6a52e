// Every hook and kind of parameter of version 1. This file never changes: each later release must
// read it, and compile it, as it is.
const decal_version = 1;

struct Params {
    lift: f32,       // = 0.25: how far vertices move
    shift: vec2f,    // = 1, -2
    tint: vec3<f32>, // = 0.5: one number fills all
    glow: vec4f,     // has no default
}

fn vertex(in: DecalVertex) -> vec3f {
    return in.normal * params.lift * in.decal.mask * sin(decal_time());
}

fn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface {
    if in.decal.mask > 0.9 {
        discard;
    }
    var after = before;
    after.color *= params.tint;
    after.emissive += params.glow.rgb * params.glow.a;
    return after;
}

fn post(in: DecalPixel) -> vec3f {
    return decal_picture(in.pixel + params.shift);
}

fn source(in: DecalSample) -> vec4f {
    return vec4f(params.tint, step(length(in.local.xy), 1.0));
}
