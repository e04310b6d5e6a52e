// What the fog is made of, and what the passes over its grid share.

struct Volume {
    rows: mat3x4f, // from the camera's offset to its shape
    color: vec3f,
    density: f32,
    noise: f32,
    edge_fade: f32,
    ball: u32,
}

struct Medium {
    color: vec3f,
    anisotropy: f32,
    noise_origin: vec3f,
    noise_scale: f32,
    noise: f32,
    volume_count: u32,
    samples: u32,
    turn: u32,
    before: Fog,
    volumes: array<Volume>,
}

@group(OWN_GROUP) @binding(0) var<storage> medium: Medium;

// The first layer of the columns has how far a column's farthest pixel sees, and that pixel. The second has
// a bit for each volume that the column passes through.
const REACH = 0;
const VOLUMES = 1;

// The point at a distance along the view's axis is origin + step * distance.
struct Ray { origin: vec3f, step: vec3f }

fn ray_through(pixel: vec2f) -> Ray {
    let near = view_unproject(pixel, 1.0);
    if view.orthographic != 0u {
        return Ray(near - view.forward * view_distance(near), view.forward);
    }
    return Ray(vec3f(), near / view_distance(near));
}

// Between which distances a ray is in a volume. The second is the smaller if it misses.
fn volume_span(volume: Volume, ray: Ray) -> vec2f {
    let origin = vec4f(ray.origin, 1.0) * volume.rows;
    let step = vec4f(ray.step, 0.0) * volume.rows;
    if volume.ball != 0u {
        let middle = -dot(origin, step) / dot(step, step);
        let nearest = origin + step * middle;
        let inside = (1.0 - dot(nearest, nearest)) / dot(step, step);
        return middle + vec2f(-1.0, 1.0) * sign(inside) * sqrt(abs(inside));
    }
    let inverse = select(vec3f(1.0), vec3f(-1.0), step < vec3f()) / max(abs(step), vec3f(1e-12));
    let enters = -origin * inverse - abs(inverse);
    let leaves = -origin * inverse + abs(inverse);
    return vec2f(max(enters.x, max(enters.y, enters.z)), min(leaves.x, min(leaves.y, leaves.z)));
}
