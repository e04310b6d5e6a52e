// The surfaces whose reflections are traced: layer 0 is the picture's own.

@group(0) @binding(5) var first_depths: texture_2d<f32>;
@group(0) @binding(6) var first_normals: texture_2d<f32>;
@group(0) @binding(7) var second_depths: texture_2d<f32>;
@group(0) @binding(8) var second_normals: texture_2d<f32>;

// The light, and how far away it was: negative for a thing that moves, and 0 for no ray.
@group(1) @binding(4) var own_samples: texture_storage_2d<rg32uint, write>;
@group(1) @binding(5) var first_samples: texture_storage_2d<rg32uint, write>;
@group(1) @binding(6) var second_samples: texture_storage_2d<rg32uint, write>;

fn layer_pixel(layer: u32, pixel: vec2u) -> Pixel {
    var depth: f32;
    var normal: vec4f;
    if layer == 0u {
        depth = textureLoad(depths, pixel, 0).x;
        normal = textureLoad(normals, pixel, 0);
    } else if layer == 1u {
        depth = textureLoad(first_depths, pixel, 0).x;
        normal = textureLoad(first_normals, pixel, 0);
    } else {
        depth = textureLoad(second_depths, pixel, 0).x;
        normal = textureLoad(second_normals, pixel, 0);
    }
    return pixel_from(pixel, depth, normal);
}

fn layer_store(layer: u32, pixel: vec2u, sample: vec4u) {
    if layer == 0u {
        textureStore(own_samples, pixel, sample);
    } else if layer == 1u {
        textureStore(first_samples, pixel, sample);
    } else {
        textureStore(second_samples, pixel, sample);
    }
}
