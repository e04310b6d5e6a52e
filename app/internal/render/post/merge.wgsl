// Gives post effects a copy of the light, and the gain that exposes it. Unlit colours are added as the radiance that the
// gain turns back into them.
@group(0) @binding(0) var radiance: texture_2d<f32>;
@group(0) @binding(1) var unlit: texture_2d<f32>;
@group(0) @binding(2) var merged: texture_storage_2d<rgba16float, write>;
@group(0) @binding(3) var<storage, read_write> gain: f32;
@group(1) @binding(0) var<uniform> frame: Exposure;
@group(1) @binding(1) var<uniform> metered: Exposure;
@group(1) @binding(2) var<uniform> call: Arguments;

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn merge(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy == vec2u()) {
        gain = display_gain(frame, metered, call);
    }
    if all(id.xy < textureDimensions(merged)) {
        let light = textureLoad(radiance, id.xy, 0);
        var sum = sanitize(light.rgb);
        if UNLIT {
            sum = sanitize(sum + textureLoad(unlit, id.xy, 0).rgb / display_gain(frame, metered, call));
        }
        textureStore(merged, id.xy, vec4f(sum, light.a));
    }
}
