// The decal pass: runs the exact query on the nearest receiver at each pixel, and stores its sum.

@group(1) @binding(2) var objects: texture_2d<u32>;
@group(1) @binding(3) var output: texture_storage_2d_array<rgba32uint, write>;

// A surface seen edge on has an endless footprint; this cosine bounds it.
const GRAZING = 0.02;

@compute @workgroup_size(DECAL_TILE, DECAL_TILE)
fn project(@builtin(global_invocation_id) id: vec3u) {
    let at = decal_own_pixel(id);
    if at.z == 0 {
        return;
    }
    let pixel = vec2f(at.xy) + 0.5;
    let distance = decal_distance(pixel);
    var sum = DecalSum();
    if distance != DECAL_FAR {
        sum = decal_sum(decal_call.layer, receiver(pixel, distance));
    }
    let texel = vec4u(pack2x16unorm(sum.data.xy), pack2x16unorm(sum.data.zw), bitcast<vec2u>(vec2f(sum.axis.w, distance)));
    textureStore(output, at.xy, decal_camera.slices[decal_call.layer].index, texel);
}

fn receiver(pixel: vec2f, distance: f32) -> DecalPoint {
    var point = DecalPoint(decal_eye(), decal_unproject(pixel, distance), vec3f(), vec3f(), vec3f(), 0xffffu);
    if decal_call.has_objects != 0u {
        let packed = textureLoad(objects, vec2i(pixel), 0).x;
        point.normal = unfold(unpack4x8snorm(packed).xy);
        point.layers = packed >> 16u;
    } else {
        point.normal = decal_normal_from_depth(false, pixel, distance);
    }

    // The next pixels' rays meet the tangent plane, not whatever those pixels show.
    let m = decal_camera.clip_from_view;
    let frame = decal_camera.world_from_view;
    let ray = normalize(select(-frame[2].xyz, point.offset, m[2].w != 0.0));
    let cosine = dot(ray, point.normal);
    let slide = ray / select(min(cosine, -GRAZING), max(cosine, GRAZING), cosine > 0.0);
    let pitch = (m[3].w - m[2].w * distance) * vec2f(2.0, -2.0) / (decal_camera.size * vec2f(m[0].x, m[1].y));
    point.dx = (frame[0].xyz - slide * dot(frame[0].xyz, point.normal)) * pitch.x;
    point.dy = (frame[1].xyz - slide * dot(frame[1].xyz, point.normal)) * pitch.y;
    return point;
}

// Undoes decal_receiver.
fn unfold(folded: vec2f) -> vec3f {
    let z = 1.0 - abs(folded.x) - abs(folded.y);
    return normalize(vec3f(folded - sign(folded) * max(-z, 0.0), z));
}
