@group(0) @binding(0) var source: texture_2d<f32>;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) index: u32) -> Corner {
    let uv = 2.0 * vec2f(vec2u(index & 1u, index >> 1u));
    return Corner(vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), uv);
}

fn premultiplied(at: vec2f) -> vec4f {
    let texel = textureLoad(source, clamp(vec2i(at), vec2i(), vec2i(textureDimensions(source)) - 1), 0);
    return vec4f(texel.rgb * texel.a, texel.a);
}

@fragment
fn enlarge(in: Corner) -> @location(0) vec4f {
    let at = in.uv * vec2f(textureDimensions(source)) - 0.5;
    let first = floor(at);
    let t = at - first;
    let above = mix(premultiplied(first), premultiplied(first + vec2f(1.0, 0.0)), t.x);
    let below = mix(premultiplied(first + vec2f(0.0, 1.0)), premultiplied(first + 1.0), t.x);
    return mix(above, below, t.y);
}

@fragment
fn halve(in: Corner) -> @location(0) vec4f {
    let at = 2u * vec2u(in.clip.xy);
    return 0.25 * (textureLoad(source, at, 0) + textureLoad(source, at + vec2u(1u, 0u), 0) +
        textureLoad(source, at + vec2u(0u, 1u), 0) + textureLoad(source, at + 1u, 0));
}
