// Takes the place of collect_hardware.wgsl in the compute rasteriser, which is left nothing to draw itself.

var<private> triangle_owner: Owner;

fn raster_clip(in: Vertex, out: Varyings, clip_from_relative: mat4x4f) -> vec4f {
    triangle_owner = owner_of(in);
    return out.clip;
}

fn discarded() -> bool {
    return material_discarded;
}

fn raster_test(given: Varyings, front_facing: bool) {
    let clip = view.clip_from_relative * vec4f(given.relative, 1.0);
    let steps = view.clip_from_relative * mat2x4f(vec4f(step_right.relative, 0.0), vec4f(step_down.relative, 0.0));
    var in = given;
    in.clip.z = clip.z / clip.w;
    let slopes = abs(vec2f(steps[0].z, steps[1].z) - in.clip.z * vec2f(steps[0].w, steps[1].w)) / clip.w;
    collect(in, front_facing, slopes.x + slopes.y, triangle_owner);
    material_discarded = true;
}
