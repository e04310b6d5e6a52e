@group(GATHER_GROUP) @binding(GATHER_BINDING + 1) var gather_guides: texture_2d<u32>;
@group(GATHER_GROUP) @binding(GATHER_BINDING + 2) var gather_diffuse: texture_2d<u32>;
@group(GATHER_GROUP) @binding(GATHER_BINDING + 3) var gather_specular: texture_2d<u32>;

struct GatherLight { diffuse: vec3f, specular: vec3f }

fn gather_reflection(pixel: vec2u) -> vec4f {
    return gather_unpack(textureLoad(gather_specular, min(pixel, textureDimensions(gather_specular) - 1u), 0).xy);
}

fn gather_light(pixel: vec2u, depth: f32, normal: vec3f, lobe: vec3f) -> GatherLight {
    let position = gather_unproject(pixel, depth);
    let footprint = gather_footprint(position);
    let at = (vec2f(pixel) + 0.5) / f32(gather_view.stride) - 0.5;
    var light = vec3f();
    var gradient = vec3f();
    var total = 1e-20;
    for (var i = 0u; i < 4u; i++) {
        let corner = vec2u(i & 1u, i >> 1u);
        let cell = min(vec2u(max(floor(at) + vec2f(corner), vec2f())), gather_view.cells - 1u);
        let guide = gather_guide(textureLoad(gather_guides, cell, 0));
        let share = select(1.0 - fract(at), fract(at), corner == vec2u(1u)) + 1e-4;
        let offset = guide.position - position;
        // If no cell is on this surface, the nearest in the world still counts.
        let fit = gather_on_plane(guide.plane, offset, footprint) * gather_alike(guide.normal, normal) + 1e-3 * footprint / (footprint + length(offset));
        let weight = select(0.0, share.x * share.y * fit, guide.present);
        let texel = textureLoad(gather_diffuse, cell, 0);
        light += weight * gather_unpack(texel.xy).rgb;
        gradient += weight * gather_unpack(texel.zw).xyz;
        total += weight;
    }
    // The gradient says how the light changes as a normal turns, which keeps the detail of normal maps.
    gradient /= max(gather_luminance(light), 1e-37);
    light /= total;
    let traced = gather_reflection(pixel);
    let broad = light * clamp(1.0 + dot(gradient, lobe), 0.25, 2.0);
    return GatherLight(light * clamp(1.0 + dot(gradient, normal), 0.25, 2.0), select(broad, traced.rgb, traced.a > 0.0));
}
