struct Light {
    position: vec3f,
    inverse_range2: f32,
    // Opposite to where the light shines. A spot's is scaled, so that the ramp between its cones is
    // dot(back, to_light) + cone_offset; a point light's is zero.
    back: vec3f,
    cone_offset: f32,
    intensity: vec3f,
    shadow: u32, // a lamp's word
}

// Point and spot lights, at the indices that clusters give.
@group(LIGHTS_GROUP) @binding(LIGHTS_BINDING) var<storage, read> lamps: array<Light>;
// Directional lights, which reach every pixel.
@group(LIGHTS_GROUP) @binding(LIGHTS_BINDING + 1) var<storage, read> suns: array<Light>;
