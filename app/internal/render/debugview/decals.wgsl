// Each layer's value over grey, by its mask. A white value says nothing, so it takes the layer's own hue.
fn debug_decals(surface: Surface, pixel: vec2f) -> vec3f {
    var color = vec3f(0.04 + 0.2 * dot(surface.base_color, vec3f(1.0 / 3.0)));
    for (var layer = 0u; layer < 16u; layer++) {
        let decal = decal_read(layer, pixel);
        color = mix(color, select(decal.value, hue(f32(layer) * 0.381966), all(decal.value > vec3f(0.99))), 0.85 * decal.mask);
    }
    return color;
}
