// Whole vectors, so that each is one load.
struct Light {
    place: vec4f, // the position, and 1 / range^2 with a spot's sign bit set; a sun has the sine of its radius in x
    // In xyz, opposite to where the light shines. A spot's is scaled, so that the ramp between its
    // cones is dot(back, vec4f(to_light, 1.0)). A point light has none.
    back: vec4f,
    intensity: vec3f,
    shadow: u32, // a lamp's word
}

fn is_spot(place: vec4f) -> bool {
    return bitcast<i32>(place.w) < 0;
}

// Point and spot lights, at the indices that clusters give.
@group(LIGHTS_GROUP) @binding(LIGHTS_BINDING) var<storage, read> lamps: array<Light>;
// Directional lights, which reach every pixel.
@group(LIGHTS_GROUP) @binding(LIGHTS_BINDING + 1) var<storage, read> suns: array<Light>;

struct LampShape {
    half_x: vec3f,
    radius: f32,
    half_y: vec3f,
    kind: u32,
}

// Once any lamp has a size, the second half of the array holds each lamp's shape.
fn lamp_shape(index: u32) -> LampShape {
    let stored = &lamps[arrayLength(&lamps) / 2u + index];
    var shape: LampShape;
    shape.kind = (*stored).shadow;
    if shape.kind != SHAPE_NONE {
        shape.half_x = (*stored).place.xyz;
        shape.radius = (*stored).place.w;
        shape.half_y = (*stored).back.xyz;
    }
    return shape;
}
