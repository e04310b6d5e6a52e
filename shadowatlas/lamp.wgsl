struct ShadowatlasOnFace {
    face: vec2f,
    local: vec3f, // right, up and forward
}

// Its faces are those of cubeFace, in the planner.
fn shadowatlas_on_cube(p: vec3f) -> ShadowatlasOnFace {
    let size = abs(p);
    var on = ShadowatlasOnFace(vec2f(2.0, 0.0), p.yxz);
    if size.x >= max(size.y, size.z) {
        on = ShadowatlasOnFace(vec2f(), vec3f(p.y, -p.z, p.x));
    } else if size.y >= size.z {
        on = ShadowatlasOnFace(vec2f(1.0, 0.0), p.xzy);
    }
    if on.local.z < 0.0 {
        on.local *= vec3f(-1.0, 1.0, -1.0);
        on.face.y = 1.0;
    }
    on.local.y = mix(on.local.y, on.local.x, SHADOWATLAS_SHEAR);
    return on;
}

// Any vector in the axes of one of those faces, before the shear.
fn shadowatlas_in_cube_face(v: vec3f, face: vec2f) -> vec3f {
    let side = 1.0 - 2.0 * face.y;
    return select(select(v.yxz, v.xzy, face.x == 1.0), vec3f(v.y, -v.z, v.x), face.x == 0.0) * vec3f(side, 1.0, side);
}

// It is the one that the planner finds.
fn shadowatlas_spot_up(forward: vec3f) -> vec3f {
    let upright = cross(vec3f(SHADOWATLAS_POLE * forward.y - forward.z, 0.0, forward.x), forward);
    return normalize(upright * 1.618034 + cross(upright, forward));
}

// Of a unit vector (Duff et al., "Building an Orthonormal Basis, Revisited", 2017).
fn shadowatlas_perpendicular(n: vec3f) -> vec3f {
    let side = select(1.0, -1.0, n.z < 0.0);
    let a = -1.0 / (side + n.z);
    return vec3f(n.x * n.y * a, side + n.y * n.y * a, -n.y);
}

// A surface in a lamp's shadow map.
struct ShadowatlasReceiver {
    cube: bool,
    face_size: vec2f,
    axes: mat3x3f, // a spot's right, up and forward
    texel: f32, // its width there
    lifted: vec3f,
    on: ShadowatlasOnFace,
    nearness: f32,
    place: vec2f, // on the face, from -1 to 1
    depth: f32,
}

// A receiver's depth is taken as this much greater, for rounding.
const SHADOWATLAS_SLACK = 1.00002;

fn shadowatlas_receiver(word: u32, from_lamp: vec3f, normal: vec3f, direction: vec3f) -> ShadowatlasReceiver {
    let lens = (word >> 21u) & 63u;
    var r: ShadowatlasReceiver;
    r.cube = lens == 0u;
    r.face_size = vec2f(shadowatlas_size(word));
    if r.cube {
        r.face_size = floor(r.face_size / vec2f(3.0, 2.0) + 0.01);
        r.texel = max(abs(from_lamp.x), max(abs(from_lamp.y), abs(from_lamp.z))) * 2.0 / r.face_size.x;
        r.lifted = from_lamp + normal * (r.texel * SHADOWATLAS_LIFT);
        r.on = shadowatlas_on_cube(r.lifted);
    } else {
        let tangent = SHADOWATLAS_WIDEST * exp2(-f32(lens - 1u) / SHADOWATLAS_LENSES_AN_OCTAVE);
        let forward = normalize(direction);
        let up = shadowatlas_spot_up(forward) / tangent;
        r.axes = mat3x3f(cross(forward, up), up, forward);
        r.texel = dot(from_lamp, forward) * tangent * 2.0 / r.face_size.x;
        r.lifted = from_lamp + normal * (r.texel * SHADOWATLAS_LIFT);
        r.on.local = r.lifted * r.axes;
    }
    r.nearness = 1.0 / max(r.on.local.z, SHADOWATLAS_NEAR);
    r.place = r.on.local.xy * r.nearness;
    r.depth = r.nearness * (SHADOWATLAS_NEAR * SHADOWATLAS_SLACK);
    return r;
}

fn shadowatlas_filter_receiver(word: u32, r: ShadowatlasReceiver) -> f32 {
    return shadowatlas_filter(word, r.on.face, r.face_size, r.place, r.depth);
}

// Takes what that gave. On an edge, it straightens the edge and removes a fence's moire.
fn shadowatlas_refine(word: u32, r: ShadowatlasReceiver, normal: vec3f, filtered: f32, pixel: ShadowatlasPixel) -> f32 {
    var lit = filtered;
    if !(pixel.width > 0.0 && lit > 0.0 && lit < 1.0) {
        return lit;
    }
    // Along a plane, nearness is linear in the place.
    var across: vec2f;
    var upright: vec3f;
    if r.cube {
        let facing = shadowatlas_in_cube_face(normal, r.on.face);
        across = vec2f(facing.x, 0.0) + vec2f(-SHADOWATLAS_SHEAR, 1.0) * (facing.y / (1.0 - SHADOWATLAS_SHEAR));
        upright = shadowatlas_in_cube_face(vec3f(0.0, 1.0, 0.0), r.on.face);
        upright.y = upright.x * SHADOWATLAS_SHEAR;
    } else {
        across = (normal * r.axes).xy / dot(r.axes[1], r.axes[1]);
        upright = transpose(r.axes)[1];
    }
    let slope = shadowatlas_slope(across, -dot(normal, r.lifted) * r.nearness) * (r.nearness * SHADOWATLAS_NEAR);
    var window = shadowatlas_window(word, r.on.face, r.face_size, r.place, r.depth, slope, lit * (1.0 - lit));
    let along = (upright.xy - r.place * upright.z) * (r.face_size - 2.0 * SHADOWATLAS_BORDER) * vec2f(1.0, -1.0);
    let posts = shadowatlas_along_posts(window, along / max(max(abs(along.x), abs(along.y)), 1e-6));
    lit = mix(lit, posts.x, posts.y);
    let magnified = shadowatlas_magnified(r.texel, -dot(normal, r.lifted) * inverseSqrt(dot(r.lifted, r.lifted)), pixel);
    window.side *= ceil(magnified);
    if window.side > 0.0 {
        lit = shadowatlas_straighten(window, lit, magnified, posts.y);
    }
    return lit;
}

// The share of a point or spot light that reaches a surface, from 0 to 1. from_lamp is the surface's
// position less the lamp's. normal has unit length, or is zero for a point in the air. direction is
// where a spot shines, at any length; a point light's is not read.
fn shadowatlas_lamp(word: u32, from_lamp: vec3f, normal: vec3f, direction: vec3f) -> f32 {
    if word == 0u {
        return 1.0;
    }
    return shadowatlas_fade(word, shadowatlas_filter_receiver(word, shadowatlas_receiver(word, from_lamp, normal, direction)));
}

// Takes the same, and what that gave. It returns the share with edges that stay straight up close, and no moire under a fence.
fn shadowatlas_lamp_edge(word: u32, from_lamp: vec3f, normal: vec3f, direction: vec3f, lit: f32, pixel: ShadowatlasPixel) -> f32 {
    if lit >= 1.0 {
        return 1.0;
    }
    let darkest = shadowatlas_fade(word, 0.0);
    let r = shadowatlas_receiver(word, from_lamp, normal, direction);
    return shadowatlas_fade(word, shadowatlas_refine(word, r, normal, (lit - darkest) / (1.0 - darkest), pixel));
}

// A lamp's outline: a rectangle about its position, or the ellipse within that.
struct ShadowatlasShape {
    half_x: vec3f,
    half_y: vec3f,
    round: bool,
}

// The outline of a ball, as a surface sees it.
fn shadowatlas_ball(from_lamp: vec3f, radius: f32) -> ShadowatlasShape {
    let distance2 = max(dot(from_lamp, from_lamp), 1e-24);
    let axis = from_lamp * inverseSqrt(distance2);
    let half_y = shadowatlas_perpendicular(axis) * (radius * inverseSqrt(max(1.0 - radius * radius / distance2, 0.1)));
    return ShadowatlasShape(cross(axis, half_y), half_y, true);
}

// A blocker that is more than this many times nearer the lamp than the surface gets no softer.
const SHADOWATLAS_NEAREST_BLOCKER = 6.0;

// Both of those, for a lamp that has a size.
fn shadowatlas_soft_lamp(word: u32, from_lamp: vec3f, normal: vec3f, direction: vec3f, shape: ShadowatlasShape, pixel: ShadowatlasPixel) -> f32 {
    if word == 0u {
        return 1.0;
    }
    let r = shadowatlas_receiver(word, from_lamp, normal, direction);
    let nearness = 1.0 / max(length(r.lifted), SHADOWATLAS_NEAR);
    let axis = r.lifted * nearness;
    let up = shadowatlas_perpendicular(axis);
    let across = mat2x3f(cross(axis, up), up);
    var cone: ShadowatlasCone;
    cone.word = word;
    cone.cube = r.cube;
    cone.face_size = r.face_size;
    cone.map_from_offset = mat3x3f(across[0], across[1], axis);
    if !r.cube {
        cone.map_from_offset = transpose(r.axes) * cone.map_from_offset;
    }
    cone.base = SHADOWATLAS_SLACK;
    cone.scale = SHADOWATLAS_NEAR * nearness;
    cone.texel = r.texel * nearness;
    cone.magnified = shadowatlas_magnified(r.texel, -dot(normal, axis), pixel);
    cone.slope = shadowatlas_slope(normal * across, -dot(normal, axis));
    cone.light = mat2x2f(shape.half_x * across, shape.half_y * across) * nearness;
    cone.lean = vec2f(dot(shape.half_x, axis), dot(shape.half_y, axis)) * nearness;
    cone.round = shape.round;
    // Rays stop short of the lamp itself, or they would pass it and meet what it is mounted on.
    let extent = max(max(length(cone.light[0]), length(cone.light[1])), abs(cone.lean.x) + abs(cone.lean.y));
    cone.widest = clamp(1.0 / max(extent, 1e-6), 2.0, SHADOWATLAS_NEAREST_BLOCKER) - 1.0;
    var lit = shadowatlas_penumbra(cone, pixel);
    if lit < 0.0 {
        lit = shadowatlas_refine(word, r, normal, shadowatlas_filter_receiver(word, r), pixel);
    }
    return shadowatlas_fade(word, lit);
}
