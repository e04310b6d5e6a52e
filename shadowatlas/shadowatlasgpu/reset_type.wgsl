// Part of a depth texture can be neither cleared nor copied, so rectangles are drawn.
struct Reset {
    corners: vec4f, // in clip space
    source: vec2i,
}
