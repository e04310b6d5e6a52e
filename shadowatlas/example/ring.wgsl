// A floor and two rings of blocks, made from the instance's number.
struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
}

fn block(corner: u32, index: u32) -> vec3f {
    let unit = vec3f((vec3u(0x287au, 0x02afu, 0x31e3u) >> vec3u(corner)) & vec3u(1u)) - vec3f(0.5, 0.0, 0.5);
    if index == 0u {
        return unit * vec3f(40.0, -1.0, 40.0);
    }
    let angle = f32(index) * 6.2831853 / f32(BLOCKS - 1u);
    let local = unit * vec3f(0.3, 0.6 + f32(index % 2u), 0.3) + vec3f(2.0 + 2.0 * f32(index % 2u), 0.0, 0.0);
    return vec3f(local.x * cos(angle) - local.z * sin(angle), local.y, local.x * sin(angle) + local.z * cos(angle));
}

@vertex
fn caster(@builtin(vertex_index) corner: u32, @builtin(instance_index) index: u32) -> @builtin(position) vec4f {
    return shadowatlas_draw.clip_from_relative * vec4f(block(corner, index) - shadowatlas_draw.origin, 1.0);
}

struct Scene {
    clip_from_world: mat4x4f,
    lamp: vec3f,
    word: u32,
    to_sun: vec3f,
}

@group(0) @binding(0) var<uniform> scene: Scene;

@vertex
fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) index: u32) -> Corner {
    let position = block(corner, index);
    return Corner(scene.clip_from_world * vec4f(position, 1.0), position);
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4f {
    let normal = normalize(cross(dpdy(in.position), dpdx(in.position)));
    let from_lamp = in.position - scene.lamp;
    let lamp = saturate(-dot(normal, normalize(from_lamp))) / dot(from_lamp, from_lamp) * shadowatlas_lamp(scene.word, from_lamp, normal, vec3f());
    let moon = saturate(dot(normal, scene.to_sun)) * shadowatlas_sun(0u, vec3f(), in.position, normal);
    let light = lamp * vec3f(14.0, 7.0, 2.5) + moon * vec3f(0.08, 0.13, 0.3) + 0.01;
    return vec4f(light / (1.0 + light), 1.0);
}
