struct Scene {
    sun_from_world: mat4x4f,
    ray_from_clip: mat4x4f,
    eye: vec4f,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var shadow_map: texture_depth_2d;
@group(0) @binding(2) var shadow_sampler: sampler_comparison;

const SKY = vec3f(0.03, 0.05, 0.11);
const HORIZON = vec3f(0.22, 0.15, 0.16);

// The radiance of a white matte surface.
fn light(position: vec3f, normal: vec3f) -> vec3f {
    let seen = scene.sun_from_world * vec4f(position, 1.0);
    var sunlit = 0.0;
    for (var i = 0; i < 16; i++) {
        let offset = (vec2f(vec2i(i % 4, i / 4)) - 1.5) / vec2f(textureDimensions(shadow_map));
        sunlit += textureSampleCompareLevel(shadow_map, shadow_sampler, seen.xy * vec2f(0.5, -0.5) + 0.5 + offset, max(seen.z, 0.0)) / 16.0;
    }
    let to_sun = normalize(transpose(scene.sun_from_world)[2].xyz);
    let to_fire = vec3f(0.0, 0.7, 0.0) - position;
    let fire = saturate(dot(normal, normalize(to_fire))) / (0.5 + dot(to_fire, to_fire));
    return 2.0 * SKY + vec3f(1.0, 0.8, 0.62) * sunlit * saturate(dot(normal, to_sun)) + vec3f(5.0, 1.3, 0.2) * fire;
}

struct Backdrop {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

@vertex
fn field_vertex(@builtin(vertex_index) index: u32) -> Backdrop {
    let clip = vec4f(vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0, 1.0, 1.0);
    return Backdrop(clip, (scene.ray_from_clip * clip).xyz);
}

@fragment
fn field_fragment(in: Backdrop) -> @location(0) vec4f {
    let ray = normalize(in.ray);
    if ray.y >= 0.0 {
        return vec4f(mix(SKY, HORIZON, exp(-8.0 * ray.y)), 1.0);
    }
    let distance = -scene.eye.y / ray.y;
    let ground = 0.12 * light(scene.eye.xyz + ray * distance, vec3f(0.0, 1.0, 0.0));
    return vec4f(mix(ground, HORIZON, distance / (distance + 250.0)), 1.0);
}

@vertex
fn billboard_vertex(@builtin(vertex_index) index: u32) -> ParticlesBillboard {
    return particles_billboard(index);
}

@fragment
fn billboard_fragment(b: ParticlesBillboard) -> @location(0) vec4f {
    var color = particles_billboard_color(b);
    // The way on to the ground. A host with a depth buffer reads it there.
    let gap = (scene.eye.y + b.relative.y) / max(-normalize(b.relative).y, 1e-6);
    color.a *= particles_billboard_fade(b, gap) * step(0.0, gap);
    if particles_billboard_lit(b) {
        let ball = particles_billboard_ball(b);
        color *= vec4f(light(scene.eye.xyz + ball.relative, ball.normal), 1.0);
    }
    return particles_billboard_blend(b, color.rgb, color.a);
}
