const PI = 3.14159265;

struct Frame {
    unused: vec4u,
    clip_from_world: mat4x4f,
    world_from_clip: mat4x4f,
    eye: vec4f,
    sun_direction: vec4f,
    sun_lux: vec4f,
    sun_angle: f32,
    lamp_radius: f32,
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
    @location(2) albedo: vec3f,
    @location(3) finish: vec2f, // polish and metal
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) albedo: vec3f,
    @location(3) finish: vec2f, // polish and metal
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage> lamps: array<Lamp>;

@vertex
fn vertex(v: Vertex) -> Fragment {
    return Fragment(frame.clip_from_world * vec4f(v.position, 1.0), v.position, v.normal, v.albedo, v.finish);
}

// What the gather needs to know. A negative roughness asks for no reflection.
@fragment
fn surface(in: Fragment) -> @location(0) vec4f {
    return vec4f(normalize(in.normal), select(-1.0, 1.0 - in.finish.x, in.finish.x > 0.0));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let eye = frame.eye.xyz;
    let relative = in.position - eye;
    let normal = normalize(in.normal);
    let ray = normalize(relative);
    let noise = fract(52.9829189 * fract(dot(in.clip.xy, vec2f(0.06711056, 0.00583715)))); // Jimenez's interleaved gradient
    let pixel = ShadowatlasPixel(length(dpdx(in.position)), noise, false);

    let sun_cosine = max(dot(normal, -frame.sun_direction.xyz), 0.0);
    var lux = frame.sun_lux.rgb * sun_cosine * shadowatlas_soft_sun(0u, eye, relative, normal, tan(frame.sun_angle / 2.0), pixel);

    // In perspective, a fragment's w is one over its distance along the view's axis.
    var near = cluster_begin_lights(cluster_cell(in.clip.xy, 1.0 / in.clip.w));
    while cluster_next(&near) {
        let lamp = lamps[near.index];
        let from_lamp = in.position - lamp.position;
        let squared = dot(from_lamp, from_lamp);
        let fade = max(1.0 - pow(squared / (lamp.reach * lamp.reach), 2.0), 0.0);
        let cosine = max(dot(normal, -normalize(from_lamp)), 0.0);
        let shadow = shadowatlas_soft_lamp(lamp.shadow, from_lamp, normal, vec3f(), shadowatlas_ball(from_lamp, frame.lamp_radius), pixel);
        lux += lamp.candela * fade * cosine / squared * shadow;
    }

    let indirect = gather_light(vec2u(in.clip.xy), in.clip.z, normal, reflect(ray, normal));
    let fresnel = in.finish.x * mix(0.04, 1.0, pow(1.0 - saturate(-dot(ray, normal)), 5.0));
    let nonmetal = mix(in.albedo * (lux / PI + indirect.diffuse), indirect.specular, fresnel);
    return vec4f(mix(nonmetal, in.albedo * indirect.specular, in.finish.y), 1.0);
}

@vertex
fn far_plane(@builtin(vertex_index) i: u32) -> Fragment {
    let clip = vec4f(f32(i % 2u) * 4.0 - 1.0, f32(i / 2u) * 4.0 - 1.0, 1.0, 1.0);
    let world = frame.world_from_clip * clip;
    return Fragment(clip, world.xyz / world.w, vec3f(), vec3f(), vec2f());
}

@fragment
fn background(in: Fragment) -> @location(0) vec4f {
    return vec4f(sh_sky_background(normalize(in.position - frame.eye.xyz)), 1.0);
}
