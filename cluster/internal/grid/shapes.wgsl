// Elements in grid space, a little enlarged so that rounding, ours or the host's, loses none.

const ROUNDING = 1e-6; // about eight times a float's
// Radians. A float cosine cannot tell smaller angles from zero.
const ANGLE_MARGIN = 1e-3;

struct Shape {
    centre: vec3f,
    radius: f32,
    axes: mat3x3f, // a light has only the first: its direction
    angle: vec2f,  // cosine and sine
    margin: f32,
    kind: u32,
}

fn shape_of(index: u32) -> Shape {
    let e = elements[index];
    let m = cluster_grid.grid_from_world;
    let turn = mat3x3f(m[0].xyz, m[1].xyz, m[2].xyz);
    let widened = vec2f(e.cos_angle, e.sin_angle) + ANGLE_MARGIN * vec2f(-e.sin_angle, e.cos_angle);
    return Shape(
        turn * e.centre + m[3].xyz,
        e.radius * (1.0 + ROUNDING),
        turn * mat3x3f(e.axis_x, e.axis_y, e.axis_z) * (1.0 + ROUNDING),
        select(widened, vec2f(-2.0, 0.0), widened.y <= 0.0), // a whole sphere: every cosine is above -2
        ROUNDING * (length(e.centre) + length(m[3].xyz)),
        e.tag - 1u,
    );
}

fn is_light(kind: u32) -> bool {
    return kind <= CLUSTER_SPOT_LIGHT;
}

// How far a shape extends from its centre: against a unit direction, and along it.
fn reach(shape: Shape, direction: vec3f) -> vec2f {
    let along = direction * shape.axes;
    if !is_light(shape.kind) {
        return vec2f(abs(along.x) + abs(along.y) + abs(along.z) + shape.margin);
    }
    // A direction outside the cone meets the rim first, or else the apex.
    let cosine = vec2f(-along.x, along.x);
    let rim = cosine * shape.angle.x + length(cross(direction, shape.axes[0])) * shape.angle.y;
    return shape.radius * select(max(rim, vec2f(0.0)), vec2f(1.0), cosine >= vec2f(shape.angle.x)) + shape.margin;
}

// The least and the greatest dot product of a unit direction with the shape's points.
fn extent(shape: Shape, direction: vec3f) -> vec2f {
    return dot(shape.centre, direction) + vec2f(-1.0, 1.0) * reach(shape, direction);
}

const AHEAD = vec3f(0.0, 0.0, 1.0);
