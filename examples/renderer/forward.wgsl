const PI = 3.14159265;

struct Frame {
    unused: vec4u,
    clip_from_world: mat4x4f,
    world_from_clip: mat4x4f,
    eye: vec4f,
    sun_direction: vec4f,
    sun_lux: vec4f,
    corner: vec2f, // of the viewport
    mirrors: u32,
}

struct Lamp {
    position: vec3f,
    reach: f32,
    candela: vec3f,
    shadow: u32,
}

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) material: vec4f,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) material: vec4f,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage> lamps: array<Lamp>;

@vertex
fn vertex(v: Vertex) -> Fragment {
    return Fragment(frame.clip_from_world * vec4f(v.position, 1.0), v.position, v.normal, v.material);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let eye = frame.eye.xyz;
    let relative = in.position - eye;
    let normal = normalize(in.normal);
    let to_eye = -normalize(relative);
    let reflected = reflect(-to_eye, normal);

    if in.material.a > 0.5 {
        const ROUGHNESS = 0.05;
        var sum: ShReflection;
        for (var i = 0u; i < frame.mirrors; i++) {
            sh_reflection_add(&sum, i, eye, relative, reflected, ROUGHNESS);
        }
        sh_reflection_finish(&sum, reflected, ROUGHNESS);
        return vec4f(in.material.rgb * sum.sharp, 1.0);
    }

    var lux = sh_light(ShPoint(eye, relative, normal, to_eye, reflected)).irradiance;

    let sun_cosine = max(dot(normal, -frame.sun_direction.xyz), 0.0);
    lux += frame.sun_lux.rgb * sun_cosine * shadowatlas_sun(0u, eye, relative, normal);

    // In perspective, a fragment's w is one over its distance along the view's axis.
    var near = cluster_begin_lights(cluster_cell(in.clip.xy - frame.corner, 1.0 / in.clip.w));
    while cluster_next(&near) {
        let lamp = lamps[near.index];
        let from_lamp = in.position - lamp.position;
        let squared = dot(from_lamp, from_lamp);
        let fade = max(1.0 - pow(squared / (lamp.reach * lamp.reach), 2.0), 0.0);
        let cosine = max(dot(normal, -normalize(from_lamp)), 0.0);
        lux += lamp.candela * fade * cosine / squared * shadowatlas_lamp(lamp.shadow, from_lamp, normal, vec3f());
    }
    return vec4f(in.material.rgb / PI * lux, 1.0);
}

@vertex
fn far_plane(@builtin(vertex_index) i: u32) -> Fragment {
    let clip = vec4f(f32(i % 2u) * 4.0 - 1.0, f32(i / 2u) * 4.0 - 1.0, 1.0, 1.0);
    let world = frame.world_from_clip * clip;
    return Fragment(clip, world.xyz / world.w, vec3f(), vec4f());
}

@fragment
fn background(in: Fragment) -> @location(0) vec4f {
    return vec4f(sh_sky_background(normalize(in.position - frame.eye.xyz)), 1.0);
}
