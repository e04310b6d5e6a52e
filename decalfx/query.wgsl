// The exact query: finds the projectors around a point in a k-d tree, and blends them in order.

// A list's entry is a projector's index, then a bit for each layer, then one if it paints.
const DECAL_INDEX_BITS = 15u;
// Zero, because Mesa 22 loads zeros for the lanes beside a triangle, which must still end their walk.
const DECAL_LEAF = 0u;

// The range of the tree's words that lists the projectors near a point.
fn decal_leaf(point: DecalPoint) -> vec2u {
    let tree = decal_table[decal_moment].z;
    let position = point.origin + point.offset;
    var node = decal_table[tree];
    while node.x != DECAL_LEAF {
        node = decal_table[tree + select(node.z, node.w, position[node.x - 1u] >= bitcast<f32>(node.y))];
    }
    return node.zw;
}

// The first row of the next projector in the list that has a bit, or 0 at the list's end.
fn decal_next(list: ptr<function, vec2u>, bit: u32) -> u32 {
    let header = decal_table[decal_moment];
    while (*list).x < (*list).y {
        let entry = decal_word(header.z, (*list).x);
        (*list).x += 1u;
        if ((entry >> DECAL_INDEX_BITS) & (1u << bit)) != 0u {
            return header.w + extractBits(entry, 0u, DECAL_INDEX_BITS) * DECAL_PROJECTOR_ROWS;
        }
    }
    return 0u;
}

// What one projector writes.
struct DecalHit {
    decal: Decal,
    uv: vec2f,
    dx: vec2f,
    dy: vec2f,
}

// Rises smoothly from 0 to 1 over a width, which may be zero.
fn decal_ramp(x: f32, width: f32) -> f32 {
    let t = saturate(x / max(width, 1e-20));
    return t * t * (3.0 - 2.0 * t);
}

fn decal_hit(row: u32, point: DecalPoint) -> DecalHit {
    let flags = decal_table[row + DECAL_CENTRE].w;
    let from_centre = (point.origin - decal_row(row + DECAL_CENTRE).xyz) + point.offset;
    let x = decal_row(row + DECAL_X);
    let y = decal_row(row + DECAL_Y);
    let local = vec3f(dot(x.xyz, from_centre), dot(y.xyz, from_centre), dot(decal_row(row + DECAL_Z).xyz, from_centre));
    var inside = 1.0 - abs(local);
    if (flags & DECAL_SPHERE) != 0u {
        inside = vec3f(1.0 - length(local), 1.0, 1.0);
    }
    if !all(inside > vec3f()) || (flags & point.layers & 0xffffu) == 0u {
        return DecalHit();
    }
    var mask = x.w * decal_ramp(inside.x, y.w) * decal_ramp(inside.y, y.w) * decal_ramp(inside.z, y.w);
    let extras = decal_table[row + DECAL_EXTRAS];
    if any(point.normal != vec3f()) {
        let cosines = bitcast<vec2f>(extras.xy);
        mask *= decal_ramp(dot(point.normal, decal_row(row + DECAL_AXIS).xyz) - cosines.y, cosines.x - cosines.y);
    }

    // The gradients follow from the surface's own, so they do not jump where one object ends.
    let region = decal_row(row + DECAL_REGION);
    let scale = (region.zw - region.xy) * vec2f(0.5, -0.5);
    let uv = (region.xy + region.zw) * 0.5 + local.xy * scale;
    let dx = vec2f(dot(x.xyz, point.dx), dot(y.xyz, point.dx)) * scale;
    let dy = vec2f(dot(x.xyz, point.dy), dot(y.xyz, point.dy)) * scale;
    var hit = DecalHit(Decal(vec3f(), 0.0, max(length(dx), length(dy))), uv, dx, dy);

    var data = decal_row(row + DECAL_COLOR);
    if (flags & DECAL_UVS) != 0u {
        data *= vec4f(uv, 1.0, 1.0);
    }
    if extras.w == DECAL_NONE {
        data *= decal_region_image(extras.z & 0xffffu, region, hit);
    } else {
        let in = DecalSample(uv, hit.decal.footprint, local, point.origin + point.offset);
        data *= decal_any_source(extras.w, decal_table[row + DECAL_SETTINGS].x, in);
    }
    data = select(vec4f(), min(data, vec4f(1.0)), data > vec4f());
    hit.decal.value = data.rgb;
    hit.decal.mask = mask * data.a;
    return hit;
}

// Keeps the filter inside the region, away from its neighbours in a sheet of images.
fn decal_region_image(image: u32, region: vec4f, hit: DecalHit) -> vec4f {
    let middle = (region.xy + region.zw) * 0.5;
    let margin = max(abs(hit.dx) + abs(hit.dy), vec2f(0.5 / f32(textureDimensions(decal_images).x)));
    let reach = max(abs(region.zw - middle) - margin, vec2f());
    return decal_image(image, clamp(hit.uv, middle - reach, middle + reach), hit.dx, hit.dy);
}

// Projectors blended over each other. All is scaled by the mask, which is thus the reference value
// that undoes the scaling.
struct DecalSum {
    data: vec4f,  // value, mask
    shape: vec4f, // centre less the point's origin, radius
    axis: vec4f,  // axis, footprint
}

fn decal_sum(layer: u32, point: DecalPoint) -> DecalSum {
    var sum = DecalSum();
    var list = decal_leaf(point);
    for (var row = decal_next(&list, layer); row != 0u; row = decal_next(&list, layer)) {
        let top = decal_hit(row, point).decal;
        if top.mask > 0.0 {
            let shape = vec4f(decal_row(row + DECAL_CENTRE).xyz - point.origin, decal_row(row + DECAL_Z).w);
            let under = 1.0 - top.mask;
            sum.data = sum.data * under + vec4f(top.value, 1.0) * top.mask;
            sum.shape = sum.shape * under + shape * top.mask;
            sum.axis = sum.axis * under + vec4f(decal_row(row + DECAL_AXIS).xyz, top.footprint) * top.mask;
        }
    }
    return sum;
}

fn decal_divide(data: vec4f, footprint: f32) -> Decal {
    if data.a <= 0.0 {
        return Decal();
    }
    return Decal(data.rgb / data.a, data.a, footprint / data.a);
}

// What a layer holds at any point of the world, seen or not.
fn decal_query(layer: u32, point: DecalPoint) -> Decal {
    let sum = decal_sum(layer, point);
    return decal_divide(sum.data, sum.axis.w);
}
