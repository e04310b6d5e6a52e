// Whether a shape may touch a cell. Each test guesses a separating axis and then measures the gap
// along it exactly, so a poor guess keeps an element needlessly but never drops one.

// The axis runs from about the nearest point of the cell to the sphere's centre.
fn sphere_touches(centre: vec3f, radius: f32, f: Frustum) -> bool {
    let ray = vec3f(clamp(centre.xy / max(centre.z, 1e-12), f.low.slope, f.high.slope), 1.0);
    let z = clamp(dot(centre, ray) / dot(ray, ray), f.near, f.far);
    let nearest = vec3f(clamp(centre.xy, f.low.origin + z * f.low.slope, f.high.origin + z * f.high.slope), z);
    let axis = centre - nearest;
    return dot(axis, centre) - support(f, axis) <= radius * length(axis);
}

// The axis is the cone's normal where it faces the middle of the cell.
fn cone_touches(cone: Shape, f: Frustum) -> bool {
    let direction = cone.axes[0];
    if cone.angle.x < 0.0 {
        return !inside_shade(cone, f);
    }
    let z = 0.5 * (f.near + f.far);
    let middle = vec3f(0.5 * (f.low.origin + f.high.origin + z * (f.low.slope + f.high.slope)), z);
    // Crossing twice leaves a vector square to the direction, even if it is mostly rounding error.
    let aside = cross(cross(direction, middle - cone.centre), direction);
    let inward = direction * cone.angle.y - aside * inverseSqrt(max(dot(aside, aside), 1e-30)) * cone.angle.x;
    return support(f, inward) >= dot(inward, cone.centre) - cone.margin
        && support(f, direction) >= dot(direction, cone.centre) - cone.margin
        && within_planes(cone, f);
}

// A spot wider than a hemisphere is not convex, but what it leaves dark is: a cell is dark if all
// its corners are.
fn inside_shade(cone: Shape, f: Frustum) -> bool {
    var dark = cone.angle.y > 0.0;
    for (var corner = 0u; dark && corner < 8u; corner++) {
        let high = (vec3u(corner) & vec3u(1u, 2u, 4u)) != vec3u(0u);
        let z = select(f.near, f.far, high.z);
        let xy = select(f.low.origin + z * f.low.slope, f.high.origin + z * f.high.slope, high.xy);
        let offset = vec3f(xy, z) - cone.centre;
        dark = length(cross(offset, cone.axes[0])) * cone.angle.x - dot(offset, cone.axes[0]) * cone.angle.y > cone.margin;
    }
    return dark;
}

// The axes are the normals of the faces of both.
fn box_touches(box: Shape, f: Frustum) -> bool {
    return within_faces(box, cross(box.axes[0], box.axes[1]), f)
        && within_faces(box, cross(box.axes[1], box.axes[2]), f)
        && within_faces(box, cross(box.axes[2], box.axes[0]), f)
        && within_planes(box, f);
}

fn within_faces(box: Shape, normal: vec3f, f: Frustum) -> bool {
    // Its length may be beyond a float; an axis that is shorter than 1 only errs towards true.
    let scaled = normal / max(dot(abs(normal), vec3f(1.0)), 1e-30);
    let span = extent(box, scaled);
    return support(f, scaled) >= span.x && -support(f, -scaled) <= span.y;
}
