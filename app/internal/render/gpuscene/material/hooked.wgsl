// Runs a material's effects, and lays visible decals over it. Compare plain.wgsl.

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) relative: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uvs: vec4f,
    @location(4) color: vec4f,
    @location(10) moved_by: vec3f,
    // Decals land on the mesh as it was before any effect moved it. They measure it from its own
    // origin, so not even their rounding depends on the camera.
    @location(5) @interpolate(flat) origin: vec3f,
    @location(6) rest: vec3f,
    @location(7) rest_normal: vec3f,
    @location(8) moved: vec3f,
    @location(9) @interpolate(flat) layers: u32,
    @location(11) @interpolate(flat) tint: vec4f,
    @location(12) @interpolate(flat) values: vec4f,
    @location(13) in_mesh: vec3f,
}

// For a stage that interpolates by itself: adds to the varyings that only this file has.
fn hook_plus(a: Varyings, b: Varyings, times: f32) -> Varyings {
    var sum = a;
    sum.rest += b.rest * times;
    sum.rest_normal += b.rest_normal * times;
    sum.moved += b.moved * times;
    sum.in_mesh += b.in_mesh * times;
    return sum;
}

fn hook_mesh(in: Varyings, footprint: f32) -> DecalMesh {
    return DecalMesh(in.uvs.xy, in.uvs.zw, footprint, select(vec4f(1.0), in.color, HAS_COLORS), in.in_mesh, in.tint, in.values);
}

fn hook_vertex(before: Varyings, instance: InstancingInstance, position: vec3f) -> Varyings {
    var out = before;
    out.origin = instancing_position(instance, vec3f(), vec3f());
    out.rest = instancing_position(instance, position, out.origin);
    out.rest_normal = before.normal;
    out.layers = instance.layers;
    out.values = instance_data(instance)[VALUES];
    out.in_mesh = position;
    if MOVED {
        decal_set_mesh(hook_mesh(out, 0.0), instancing_axes(instance));
        let sum = program_vertex(DecalPoint(out.origin, out.rest, before.normal, vec3f(), vec3f(), instance.layers));
        out.moved = sum.offset;
        out.relative += sum.offset;
        out.normal = sum.normal;
    }
    return out;
}

fn add_move(sum: DecalMove, one: DecalMove, point: DecalPoint) -> DecalMove {
    return DecalMove(sum.offset + one.offset, sum.normal + (one.normal - point.normal));
}

fn hook_surface(in: Varyings, front_facing: bool, to_eye: vec3f, before: Surface) -> Surface {
    var point = rest_point(in, front_facing);
    var after = as_decal_surface(before);
    let steps = mesh_uv_steps(in);
    decal_set_mesh(hook_mesh(in, max(length(steps[0]), length(steps[1]))), mat3x3f());
    after = program_surface(point, DecalView(in.clip.xy, to_eye, front_facing), after);
    if PAINTED {
        point.offset += in.moved; // as in the G-buffer, which knows only where a surface is now
        after = decal_paint(point, after);
    }
    return surface_after(before, after);
}

fn rest_point(in: Varyings, front_facing: bool) -> DecalPoint {
    let steps = rest_steps(in);
    var normal = cross(instancing_unit(steps[1]), instancing_unit(steps[0]));
    if SMOOTH {
        normal = in.rest_normal * select(1.0, -1.0, DOUBLE_SIDED && !front_facing);
    }
    return DecalPoint(in.origin, in.rest, instancing_unit(normal), steps[0], steps[1], in.layers);
}

fn material_layers(in: Varyings) -> u32 {
    return in.layers;
}
