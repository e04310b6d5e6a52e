@group(0) @binding(0) var<storage, read> resets: array<Reset>;
@group(1) @binding(0) var static_half: texture_depth_2d;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) source: vec2i,
}

@vertex
fn rectangle(@builtin(vertex_index) corner: u32, @builtin(instance_index) index: u32) -> Corner {
    let reset = resets[index];
    let place = select(reset.corners.xy, reset.corners.zw, vec2((corner & 1u) != 0u, corner > 1u));
    return Corner(vec4f(place, 0.0, 1.0), reset.source);
}

@fragment
fn restore(in: Corner) -> @builtin(frag_depth) f32 {
    return textureLoad(static_half, vec2i(in.clip.xy) + in.source, 0);
}
