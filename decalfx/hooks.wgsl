// Makes the arguments of hooks, and gives effects their noise.

// The side of the triangle that measures a moved normal, in the projector's radii.
const DECAL_NORMAL_STEP = 0.01;
// The bits of the float 2^62, whose square is still finite.
const DECAL_FARTHEST_BITS = 0x5e800000u;

fn decal_unit(v: vec3f, otherwise: vec3f) -> vec3f {
    let square = dot(v, v);
    return select(otherwise, v * inverseSqrt(square), square > 1e-36);
}

// Cuts a move short, and drops one that is not finite. It tests bits because a compiler may assume that floats are.
fn decal_limit(offset: vec3f, longest: f32) -> vec3f {
    let size = length(offset);
    return select(vec3f(), offset * (longest / max(size, longest)), all((bitcast<vec3u>(offset) & vec3u(0x7fffffffu)) < vec3u(DECAL_FARTHEST_BITS)));
}

// Two steps along a surface, whose cross product follows its normal.
fn decal_tangents(normal: vec3f, size: f32) -> array<vec3f, 2> {
    let first = normalize(cross(normal, select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), abs(normal.x) > 0.7)));
    return array(first * size, cross(normal, first) * size);
}

// There is no angle fade here: a hard edge has two normals, and would crack.
fn decal_vertex_at(settings: DecalSettings, point: DecalPoint, aside: vec3f) -> DecalVertex {
    let offset = point.offset + aside;
    if settings.everywhere {
        let centre = point.origin + (offset - decal_mesh_axes * decal_own_mesh.position);
        return DecalVertex(decal_everywhere(), point.origin + offset, point.normal, centre, decal_unit(decal_mesh_axes[2], vec3f()), 1.0);
    }
    let sum = decal_sum(settings.layer, DecalPoint(point.origin, offset, vec3f(), vec3f(), vec3f(), point.layers));
    let shape = sum.shape / max(sum.data.a, 1e-30);
    let axis = decal_unit(sum.axis.xyz / max(sum.data.a, 1e-30), vec3f());
    return DecalVertex(decal_divide(sum.data, 0.0), point.origin + offset, point.normal, point.origin + shape.xyz, axis, shape.w);
}

fn decal_fragment_at(settings: DecalSettings, point: DecalPoint, view: DecalView) -> DecalFragment {
    var decal: Decal;
    if settings.volume {
        decal = decal_in_volume(settings, point);
    } else {
        decal = decal_nearest(settings.layer, point, view.pixel);
    }
    return decal_fragment(decal, point, view);
}

// A listener that is everywhere also has `volume` set.
fn decal_in_volume(settings: DecalSettings, point: DecalPoint) -> Decal {
    if settings.everywhere {
        return decal_everywhere();
    }
    return decal_query(settings.layer, point);
}

fn decal_fragment(decal: Decal, point: DecalPoint, view: DecalView) -> DecalFragment {
    let pixel_size = max(length(point.dx), length(point.dy));
    return DecalFragment(decal, point.origin + point.offset, point.normal, pixel_size, view.pixel, view.to_eye, view.front_facing);
}

// Three numbers from 0 to 1 for the unit cell that holds p (pcg3d: Jarzynski and Olano, "Hash
// Functions for GPU Rendering", 2020).
fn decal_hash(p: vec3f) -> vec3f {
    var v = bitcast<vec3u>(vec3i(floor(p))) * 1664525u + 1013904223u;
    v.x += v.y * v.z;
    v.y += v.z * v.x;
    v.z += v.x * v.y;
    v ^= v >> vec3u(16u);
    v.x += v.y * v.z;
    v.y += v.z * v.x;
    v.z += v.x * v.y;
    return vec3f(v >> vec3u(8u)) / 16777216.0;
}

// Smooth noise from 0 to 1, with features about a unit wide.
fn decal_noise(p: vec3f) -> f32 {
    let cell = floor(p);
    let f = p - cell;
    let t = f * f * (3.0 - 2.0 * f);
    let x = mix(decal_corners(cell), decal_corners(cell + vec3f(1.0, 0.0, 0.0)), t.x);
    let y = mix(x.xz, x.yw, t.y);
    return mix(y.x, y.y, t.z);
}

fn decal_corners(cell: vec3f) -> vec4f {
    const STEP = vec2f(0.0, 1.0);
    return vec4f(decal_hash(cell).x, decal_hash(cell + STEP.xyx).x, decal_hash(cell + STEP.xxy).x, decal_hash(cell + STEP.xyy).x);
}
