struct Box {
    low: vec3f,
    high: vec3f,
}

@group(0) @binding(0) var<storage, read> boxes: array<Box>;

// A cube as one strip of 14 corners.
@vertex
fn box(@builtin(vertex_index) corner: u32, @builtin(instance_index) index: u32) -> @builtin(position) vec4f {
    let high = ((vec3u(0x287au, 0x02afu, 0x31e3u) >> vec3u(corner)) & vec3u(1u)) != vec3u();
    let position = select(boxes[index].low, boxes[index].high, high);
    return shadowatlas_draw.clip_from_relative * vec4f(position - shadowatlas_draw.origin, 1.0);
}

@fragment
fn on_canvas(@builtin(position) position: vec4f) {
    shadowatlas_cast(shadowatlas_fragment(position));
}
