// A floor and four balls, whose one material has two effects and takes visible decals.

struct Camera {
    clip_from_world: mat4x4f,
    world_from_view: mat4x4f,
}

@group(0) @binding(0) var<uniform> camera: Camera;

const ALL_LAYERS = 0xffffu;

fn ball_centre(object: u32) -> vec3f {
    return vec3f(2.1 * f32(object) - 5.25, 1.0, 0.0);
}

fn corner(index: u32, object: u32) -> DecalPoint {
    var steps = array(vec2u(0, 0), vec2u(1, 1), vec2u(1, 0), vec2u(0, 0), vec2u(0, 1), vec2u(1, 1));
    let uv = vec2f(vec2u(index / 6u % CELLS, index / 6u / CELLS) + steps[index % 6u]) / f32(CELLS);
    var normal = vec3f(0.0, 1.0, 0.0);
    var position = vec3f(uv.x - 0.5, 0.0, uv.y - 0.5) * 200.0;
    if object > 0u {
        let angles = radians(uv * vec2f(360.0, 180.0));
        normal = vec3f(sin(angles.x) * sin(angles.y), cos(angles.y), cos(angles.x) * sin(angles.y));
        position = ball_centre(object) + normal;
    }
    return DecalPoint(vec3f(), position, normal, vec3f(), vec3f(), ALL_LAYERS);
}

@vertex
fn at_rest(@builtin(vertex_index) index: u32, @builtin(instance_index) object: u32) -> @builtin(position) vec4f {
    return camera.clip_from_world * vec4f(corner(index, object).offset, 1.0);
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) rest: vec3f,
    @location(1) normal: vec3f,
    @location(2) @interpolate(flat) object: u32,
}

@vertex
fn moved(@builtin(vertex_index) index: u32, @builtin(instance_index) object: u32) -> Varyings {
    let point = corner(index, object);
    let change = ripple_decal_vertex(RIPPLING, point);
    return Varyings(camera.clip_from_world * vec4f(point.offset + change.offset, 1.0), point.offset, change.normal, object);
}

@fragment
fn shade(in: Varyings, @builtin(front_facing) front_facing: bool) -> @location(0) vec4f {
    var colors = array(vec3f(0.35, 0.35, 0.38), vec3f(0.1, 0.3, 0.55), vec3f(0.1, 0.45, 0.4), vec3f(0.8, 0.45, 0.1), vec3f(0.7, 0.15, 0.12));
    let normal = normalize(in.normal) * select(-1.0, 1.0, front_facing);
    let point = DecalPoint(vec3f(), in.rest, normal, dpdx(in.rest), dpdy(in.rest), ALL_LAYERS);
    let view = DecalView(in.clip.xy, normalize(camera.world_from_view[3].xyz - in.rest), front_facing);
    var surface = DecalSurface(colors[in.object], 1.0, normal, 0.5, vec3f(), 0.0);
    surface = decal_paint(point, surface);
    surface = cut_decal_surface(CUTTING, point, view, surface);

    var light = (0.25 + 0.15 * surface.normal.y + 0.8 * saturate(dot(surface.normal, vec3f(-0.48, 0.64, 0.6)))) * select(0.3, 1.0, front_facing);
    for (var other = 1u; other < 5u; other++) {
        let to_ball = ball_centre(other) - in.rest;
        light *= 1.0 - f32(other != in.object) * saturate(dot(normal, to_ball) / pow(length(to_ball), 3.0));
    }
    let fog = exp(-0.004 * dot(in.rest, in.rest));
    return vec4f(pow(surface.color * light * fog + surface.emissive, vec3f(1.0 / 2.2)), 1.0);
}
