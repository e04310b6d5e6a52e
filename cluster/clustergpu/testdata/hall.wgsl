// Lights the inside of a hall with as little shading as there can be, to time the iterator and to
// count its wasted steps.

struct Hall {
    world_from_view: mat4x4f,
    low: vec3f,
    tan_x: f32,
    high: vec3f,
    tan_y: f32,
    size: vec2u,
}

struct Pixel {
    lux: f32,
    listed: u32,
    reaching: u32,
}

@group(0) @binding(0) var<uniform> hall: Hall;
@group(0) @binding(1) var<storage, read> lights: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> pixels: array<Pixel>;

@compute @workgroup_size(8, 8)
fn shade(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= hall.size) {
        return;
    }
    let pixel = vec2f(id.xy) + 0.5;
    let slope = (2.0 * pixel / vec2f(hall.size) - 1.0) * vec2f(hall.tan_x, -hall.tan_y);
    let ray = (hall.world_from_view * vec4f(slope, -1.0, 0.0)).xyz;
    let eye = hall.world_from_view[3].xyz;
    let walls = abs((select(hall.low, hall.high, ray > vec3f(0.0)) - eye) / ray);
    let view_distance = min(walls.x, min(walls.y, walls.z));
    let position = eye + view_distance * ray;

    var sum = Pixel();
    var it = cluster_begin_lights(cluster_cell(pixel, view_distance));
    while cluster_next(&it) {
        let light = lights[it.index];
        let squared = dot(light.xyz - position, light.xyz - position);
        sum.listed++;
        if squared < light.w * light.w {
            sum.lux += 1.0 / squared;
            sum.reaching++;
        }
    }
    pixels[id.y * hall.size.x + id.x] = sum;
}
