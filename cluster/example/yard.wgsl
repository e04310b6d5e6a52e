// Ray-casts a floor and a grid of pillars, and lights each pixel from its cell.

struct Camera {
    world_from_view: mat4x4f,
    clip_from_view: mat4x4f,
}

struct Light {
    position: vec3f,
    range: f32,
    candela: vec3f,
    cos_angle: f32,
}

@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var<storage, read> lights: array<Light>;
@group(0) @binding(2) var picture: texture_storage_2d<rgba8unorm, write>;

@compute @workgroup_size(8, 8)
fn draw(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(picture);
    if any(id.xy >= size) {
        return;
    }
    let pixel = vec2f(id.xy) + 0.5;
    let slope = (2.0 * pixel / vec2f(size) - 1.0) / vec2f(camera.clip_from_view[0].x, -camera.clip_from_view[1].y);
    let eye = camera.world_from_view[3].xyz;
    let ray = (camera.world_from_view * vec4f(slope, -1.0, 0.0)).xyz; // one metre along the view axis
    let hit = trace(eye, ray);

    var lux = vec3f(0.01, 0.014, 0.025) * (2.0 + hit.normal.y);
    var it = cluster_begin_lights(cluster_cell(pixel, hit.view_distance));
    while cluster_next(&it) {
        lux += illuminance(lights[it.index], eye + hit.view_distance * ray, hit.normal);
    }
    let radiance = 0.3 * lux * exp(-0.015 * hit.view_distance);
    textureStore(picture, id.xy, vec4f(pow(1.0 - exp(-radiance), vec3f(1.0 / 2.2)), 1.0));
}

fn illuminance(light: Light, position: vec3f, normal: vec3f) -> vec3f {
    let offset = light.position - position;
    let squared = dot(offset, offset);
    let towards = normalize(offset);
    let fade = saturate(1.0 - squared / (light.range * light.range));
    let cone = saturate((towards.y - light.cos_angle) * 40.0);
    return light.candela * fade * fade * cone * cone * saturate(dot(normal, towards)) / squared;
}

struct Hit {
    normal: vec3f,
    view_distance: f32,
}

const SPACING = 5.0;
const PILLAR = vec2f(0.45, 2.0); // radius and height

// Walks the squares of the grid from the pillars' tops down to the floor. Every ray points down.
fn trace(eye: vec3f, ray: vec3f) -> Hit {
    let ground = Hit(vec3f(0.0, 1.0, 0.0), -eye.y / ray.y);
    let top = (PILLAR.y - eye.y) / ray.y;
    var t = top;
    while t < ground.view_distance {
        let offset = eye.xz - SPACING * round((eye.xz + t * ray.xz) / SPACING);
        let a = dot(ray.xz, ray.xz);
        let middle = -dot(offset, ray.xz) / a;
        let closest = offset + middle * ray.xz;
        let squared = (PILLAR.x * PILLAR.x - dot(closest, closest)) / a;
        let inside = middle + vec2f(-1.0, 1.0) * sqrt(max(squared, 0.0));
        if squared > 0.0 && inside.y > top && inside.x < ground.view_distance {
            let side = normalize(offset + inside.x * ray.xz);
            return Hit(select(vec3f(side.x, 0.0, side.y), ground.normal, inside.x < top), max(inside.x, top));
        }
        let exits = (0.5 * SPACING - offset * sign(ray.xz)) / abs(ray.xz);
        t = max(t, min(exits.x, exits.y)) + 1e-3;
    }
    return ground;
}
