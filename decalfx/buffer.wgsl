// Reads the decal buffer. A texel is the value and the mask in 16 bits each, the footprint, and the
// receiver's distance. The value and the footprint are scaled by the mask.

fn decal_texel(layer: u32, pixel: vec2f) -> vec4u {
    let slice = decal_camera.slices[layer];
    let at = vec2i(floor(pixel));
    if any(at < slice.rect.xy) || any(at >= slice.rect.zw) {
        return vec4u(0u, 0u, 0u, bitcast<u32>(DECAL_FAR));
    }
    return textureLoad(decal_buffer, at, slice.index, 0);
}

// The distance of the sky.
const DECAL_FAR = 1e30f;

fn decal_decode(texel: vec4u) -> Decal {
    return decal_divide(vec4f(unpack2x16unorm(texel.x), unpack2x16unorm(texel.y)), bitcast<f32>(texel.z));
}

// What a layer holds on the nearest receiver at a pixel.
fn decal_read(layer: u32, pixel: vec2f) -> Decal {
    return decal_decode(decal_texel(layer, pixel));
}

// Where origin + offset appears: its pixel, and its distance along the view's axis.
fn decal_pixel(origin: vec3f, offset: vec3f) -> vec3f {
    let frame = decal_camera.world_from_view;
    let seen = (vec4f((origin - frame[3].xyz) + offset, 0.0) * frame).xyz;
    let clip = decal_camera.clip_from_view * vec4f(seen, 1.0);
    if clip.w <= 0.0 {
        return vec3f(-1.0, -1.0, -seen.z);
    }
    return vec3f((clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * decal_camera.size, -seen.z);
}

// Reads the buffer where a point appears. A vertex on a silhouette would read what lies beside its
// mesh, so the point first sinks `inset` metres under its surface.
fn decal_lookup(layer: u32, point: DecalPoint, inset: f32) -> Decal {
    return decal_read(layer, decal_pixel(point.origin, point.offset - point.normal * inset).xy);
}

// The point, less the camera's position, that appears at a pixel and a distance.
fn decal_unproject(pixel: vec2f, distance: f32) -> vec3f {
    let m = decal_camera.clip_from_view;
    let ndc = (pixel / decal_camera.size - 0.5) * vec2f(2.0, -2.0);
    let xy = (ndc * (m[3].w - m[2].w * distance) + m[2].xy * distance - m[3].xy) / vec2f(m[0].x, m[1].y);
    return (decal_camera.world_from_view * vec4f(xy, -distance, 0.0)).xyz;
}

// How far apart two measures of one surface's distance can be: rounding, and a depth buffer's steps.
fn decal_slack(distance: f32) -> f32 {
    let m = decal_camera.clip_from_view;
    let w = m[3].w - m[2].w * distance;
    let depth = abs(m[3].z - m[2].z * distance) / w;
    let metres_per_depth = w * w / abs(m[2].z * m[3].w - m[2].w * m[3].z);
    let from_origin = length(decal_camera.world_from_view[3].xyz);
    return 2e-4 * abs(distance * m[2].w) + 1e-6 * max(depth, m[3].w) * metres_per_depth + 2e-7 * from_origin;
}

// What a layer holds at a fragment, unless a nearer receiver took it.
fn decal_nearest(layer: u32, point: DecalPoint, pixel: vec2f) -> Decal {
    let seen = decal_pixel(point.origin, point.offset);
    if decal_camera.size.x > 0.0 && all(abs(seen.xy - pixel) < vec2f(0.5)) {
        let slice = decal_camera.slices[layer];
        if any(vec2i(pixel) < slice.rect.xy) || any(vec2i(pixel) >= slice.rect.zw) {
            return Decal();
        }
        let texel = decal_texel(layer, pixel);
        let backward = decal_camera.world_from_view[2].xyz;
        let slack = decal_slack(seen.z) + 0.5 * (abs(dot(point.dx, backward)) + abs(dot(point.dy, backward)));
        let behind = seen.z - bitcast<f32>(texel.w);
        if behind > slack {
            return Decal();
        }
        if behind >= -slack {
            return decal_decode(texel);
        }
    }
    // The buffer does not hold this point: there is none, or the point was moved, or is on glass.
    return decal_query(layer, point);
}

// What a receivers' pass may write to an r32uint target: an octahedral normal, and the object's layers.
fn decal_receiver(normal: vec3f, layers: u32) -> u32 {
    let n = normal / (abs(normal.x) + abs(normal.y) + abs(normal.z));
    let folded = select(n.xy, (1.0 - abs(n.yx)) * select(vec2f(-1.0), vec2f(1.0), n.xy >= vec2f()), n.z < 0.0);
    return pack4x8snorm(vec4f(folded, 0.0, 0.0)) | (layers << 16u);
}
