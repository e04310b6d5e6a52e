// A renderer that finds its surfaces with the tracer, to keep short. A rasteriser would fill the same textures.

struct Lens { unused: vec4u, eye: vec3f, near: f32, half_field_of_view: vec4f }

@group(0) @binding(0) var<uniform> lens: Lens;
@group(0) @binding(1) var depths: texture_storage_2d<r32float, write>;
@group(0) @binding(2) var normals: texture_storage_2d<rgba16float, write>;
@group(0) @binding(3) var picture: texture_storage_2d<rgba8unorm, write>;

struct Seen { depth: f32, shading: TraceShading, emission: vec3f }

fn look(pixel: vec2u) -> Seen {
    let at = ((vec2f(pixel) + 0.5) / vec2f(textureDimensions(picture)) * 2.0 - 1.0) * tan(lens.half_field_of_view.x);
    let ray = normalize(vec3f(at.x, -at.y, -1.0));
    let hit = trace_nearest(lens.eye, ray, TRACE_MISS);
    return Seen(lens.near / (-ray.z * hit.distance), trace_shading(hit), trace_surface(hit).emission);
}

@compute @workgroup_size(8, 8)
fn draw(@builtin(global_invocation_id) id: vec3u) {
    let seen = look(id.xy);
    textureStore(depths, id.xy, vec4f(seen.depth));
    textureStore(normals, id.xy, vec4f(seen.shading.normal, select(-1.0, seen.shading.roughness, seen.shading.metallic > 0.0)));
}

@compute @workgroup_size(8, 8)
fn shade(@builtin(global_invocation_id) id: vec3u) {
    let seen = look(id.xy);
    let light = gather_light(id.xy, seen.depth, seen.shading.normal, seen.shading.normal);
    let radiance = seen.emission + seen.shading.color * mix(light.diffuse, light.specular, seen.shading.metallic);
    textureStore(picture, id.xy, vec4f(pow(1.0 - exp(-1.5 * radiance), vec3f(1.0 / 2.2)), 1.0));
}
