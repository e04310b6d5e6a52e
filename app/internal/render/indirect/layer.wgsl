// Adds a layer's traced reflection to the picture, and takes away the probes' if it has that.

@group(LAYER_GROUP) @binding(0) var layer_depth: texture_2d<f32>;
@group(LAYER_GROUP) @binding(1) var layer_normals: texture_2d<f32>;
@group(LAYER_GROUP) @binding(2) var layer_weights: texture_2d<f32>;
@group(LAYER_GROUP) @binding(3) var blended: texture_2d<f32>;

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn replace(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(view.size)) {
        return;
    }
    var light = textureLoad(blended, id.xy, 0);
    let traced = gather_reflection(id.xy);
    if traced.a > 0.0 {
        let pixel = vec2f(id.xy) + 0.5;
        let sight = view_sight(view_unproject(pixel, textureLoad(layer_depth, id.xy, 0).x), pixel);
        let normal = textureLoad(layer_normals, id.xy, 0);
        var brdf: Brdf;
        brdf.normal = normalize(normal.xyz);
        brdf.to_eye = sight.to_eye;
        let weight = textureLoad(layer_weights, id.xy, 0);
        brdf.specular_albedo = weight.rgb;
        brdf.roughness = normal.w;
        var rest = light.rgb;
        if weight.a > 0.0 {
            brdf.specular_albedo *= with_haze(fog_to(pixel, sight.relative), sight.relative, vec3f()).through;
            rest = max(rest - pre_expose(indirect_light(brdf, sight)), vec3f());
        }
        let reflected = fog_reflected(traced.rgb, sight.relative, reflect(-sight.to_eye, brdf.normal), traced.a);
        light = vec4f(min(rest + pre_expose(brdf.specular_albedo * reflected), vec3f(HALF_MAX)), light.a);
    }
    textureStore(radiance, id.xy, light);
}
