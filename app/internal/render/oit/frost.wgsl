// The pyramid's layers are all zero where there is no rough glass.
const RADIANCE = 0; // behind the glass; and 1
const GLASS = 1; // what the surfaces up to it let through; and the blur's radius in pixels
const UNLIT = 2;

@group(1) @binding(0) var trilinear: sampler;
@group(1) @binding(1) var pyramid: texture_2d_array<f32>;
@group(1) @binding(2) var smaller: texture_storage_2d_array<rgba16float, write>;
@group(1) @binding(3) var radiance_before: texture_2d<f32>;
@group(1) @binding(4) var unlit_before: texture_2d<f32>;
@group(1) @binding(5) var radiance: texture_storage_2d<rgba16float, write>;
@group(1) @binding(6) var unlit: texture_storage_2d<rgba16float, write>;

// The mean of four taps, some texels to each side.
fn blurred(uv: vec2f, layer: i32, level: f32, texels: f32) -> vec4f {
    let step = texels * exp2(level) / vec2f(textureDimensions(pyramid));
    return 0.25 * (
        textureSampleLevel(pyramid, trilinear, uv + step, layer, level) + textureSampleLevel(pyramid, trilinear, uv - step, layer, level) +
        textureSampleLevel(pyramid, trilinear, uv + vec2f(step.x, -step.y), layer, level) + textureSampleLevel(pyramid, trilinear, uv - vec2f(step.x, -step.y), layer, level));
}

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn halve(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(smaller)) {
        for (var layer = RADIANCE; layer <= UNLIT; layer++) {
            textureStore(smaller, id.xy, layer, blurred((vec2f(id.xy) + 0.5) / vec2f(textureDimensions(smaller)), layer, 0.0, 0.75));
        }
    }
}

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn add(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(view.size)) {
        return;
    }
    let has_unlit = all(id.xy < textureDimensions(unlit));
    var light = textureLoad(radiance_before, id.xy, 0);
    var color = textureLoad(unlit_before, select(vec2u(), id.xy, has_unlit), 0);
    let glass = textureLoad(pyramid, id.xy, GLASS, 0);
    if glass.a > 0.0 {
        let uv = (vec2f(id.xy) + 0.5) / view.size;
        // The radius is blurred too, or the outline of a near thing would stay sharp against a far one.
        var radius = glass.a;
        for (var i = 0; i < 2; i++) {
            let wide = max(log2(radius), 0.0);
            radius = blurred(uv, GLASS, wide, 0.5).a / max(blurred(uv, RADIANCE, wide, 0.5).a, 1e-6);
        }
        let level = max(log2(radius), 0.0);
        let texels = min(radius - 0.5, 0.5);
        let behind = blurred(uv, RADIANCE, level, texels);
        let weight = vec4f(glass.rgb, dot(glass.rgb, vec3f(1.0 / 3.0))) / max(behind.a, 1e-6);
        light = vec4f(min(light.rgb + behind.rgb * weight.rgb, vec3f(HALF_MAX)), light.a);
        color = min(color + blurred(uv, UNLIT, level, texels) * weight, vec4f(vec3f(HALF_MAX), 1.0));
    }
    textureStore(radiance, id.xy, light);
    if has_unlit {
        textureStore(unlit, id.xy, color);
    }
}
