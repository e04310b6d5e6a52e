// A renderer of boxes, which casts rays to keep short. A rasteriser would shade in the same way.

struct Block { min: vec4f, max: vec4f, albedo: vec4f }
struct Sun { direction: vec4f, lux: vec4f }

@group(0) @binding(0) var<uniform> sun: Sun;
@group(0) @binding(1) var<storage, read> blocks: array<Block>;
@group(0) @binding(2) var picture: texture_storage_2d<rgba8unorm, write>;

const EYE = vec3f(0.5, 2.1, 7.5);
const MISS = 1e9;

struct Hit { distance: f32, normal: vec3f, albedo: vec3f }

fn nearest(origin: vec3f, ray: vec3f) -> Hit {
    var hit = Hit(MISS, vec3f(), vec3f());
    for (var i = 0u; i < arrayLength(&blocks); i++) {
        let a = (blocks[i].min.xyz - origin) / ray;
        let b = (blocks[i].max.xyz - origin) / ray;
        let enters = min(a, b);
        let leaves = max(a, b);
        let distance = max(enters.x, max(enters.y, enters.z));
        if distance > 0.0 && distance < min(hit.distance, min(leaves.x, min(leaves.y, leaves.z))) {
            hit = Hit(distance, normalize(-sign(ray) * step(vec3f(distance), enters)), blocks[i].albedo.rgb);
        }
    }
    return hit;
}

fn radiance(ray: vec3f, with_probes: bool) -> vec3f {
    let hit = nearest(EYE, ray);
    if hit.distance == MISS {
        return sh_sky_background(ray);
    }
    let relative = ray * hit.distance;
    var lux = sh_sky_irradiance(hit.normal);
    if with_probes {
        lux = sh_light(ShPoint(EYE, relative, hit.normal, -ray, hit.normal)).irradiance;
    }
    if nearest(EYE + relative + hit.normal * 1e-3, -sun.direction.xyz).distance == MISS {
        lux += sun.lux.rgb * saturate(-dot(hit.normal, sun.direction.xyz));
    }
    return hit.albedo / 3.14159 * lux;
}

@compute @workgroup_size(8, 8)
fn draw(@builtin(global_invocation_id) id: vec3u) {
    let side = textureDimensions(picture).y;
    var colour = vec3f();
    for (var i = 0u; i < 4u; i++) {
        let at = (vec2f(vec2u(id.x % side, id.y)) + fract(f32(i) * vec2f(0.25, 0.75) + vec2f(0.125, 0.375))) / f32(side) - 0.5;
        let ray = normalize(vec3f(at.x - 0.08, -at.y - 0.06, -1.0));
        colour += (1.0 - exp(-radiance(ray, id.x >= side))) / 4.0;
    }
    textureStore(picture, id.xy, vec4f(pow(colour, vec3f(1.0 / 2.2)), 1.0));
}
