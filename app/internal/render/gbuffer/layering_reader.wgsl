@group(1) @binding(LAYERING_BINDING) var gbuffer_layers: texture_2d<u32>;

fn gbuffer_layering(pixel: vec2u) -> Layering {
    return unpack_layering(textureLoad(gbuffer_layers, min(pixel, textureDimensions(gbuffer_layers) - 1u), 0));
}
