// What nodes call. An effect keeps only the functions that it uses.

fn graph_sum_f32(a: f32) -> f32 { return a; }
fn graph_sum_vec2f(a: vec2f) -> f32 { return a.x + a.y; }
fn graph_sum_vec3f(a: vec3f) -> f32 { return a.x + a.y + a.z; }
fn graph_sum_vec4f(a: vec4f) -> f32 { return a.x + a.y + a.z + a.w; }

fn graph_largest_f32(a: f32) -> f32 { return a; }
fn graph_largest_vec2f(a: vec2f) -> f32 { return max(a.x, a.y); }
fn graph_largest_vec3f(a: vec3f) -> f32 { return max(a.x, max(a.y, a.z)); }
fn graph_largest_vec4f(a: vec4f) -> f32 { return max(max(a.x, a.y), max(a.z, a.w)); }

fn graph_unit(a: vec3f, otherwise: vec3f) -> vec3f {
    return select(otherwise, normalize(a), dot(a, a) > 1e-30);
}

// V runs down the picture.
fn graph_rotate(a: vec2f, angle: f32) -> vec2f {
    return a * cos(angle) + vec2f(a.y, -a.x) * sin(angle);
}

fn graph_hsv(hue: f32, saturation: f32, value: f32) -> vec3f {
    let pure = saturate(abs(6.0 * fract(hue + vec3f(0.0, 2.0, 1.0) / 3.0) - 3.0) - 1.0);
    return value * mix(vec3f(1.0), pure, saturation);
}

// The share of the way from one stop of a ramp to the next.
fn graph_between(a: f32, low: f32, high: f32) -> f32 {
    return select(saturate((a - low) / (high - low)), step(low, a), low == high);
}

fn graph_fractal(position: vec3f, octaves: f32, share: f32) -> f32 {
    var sum = vec2f();
    var strength = 1.0;
    var at = position;
    for (var i = 0.0; i < clamp(octaves, 1.0, 8.0); i += 1.0) {
        sum += vec2f(decal_noise(at), 1.0) * strength;
        strength *= max(share, 0.0);
        at = 2.0 * at + 17.0;
    }
    return sum.x / sum.y;
}

// Worley, "A Cellular Texture Basis Function", 1996.
fn graph_cells(position: vec3f) -> vec3f {
    var nearest = vec3f(9.0, 9.0, 0.0);
    for (var i = 0u; i < 27u; i++) {
        let cell = floor(position) + vec3f(vec3u(i % 3u, i / 3u % 3u, i / 9u)) - 1.0;
        let seed = decal_hash(cell);
        let far = distance(cell + seed, position);
        nearest = select(vec3f(nearest.x, min(nearest.y, far), nearest.z), vec3f(far, nearest.x, fract(64.0 * seed.x)), far < nearest.x);
    }
    return vec3f(nearest.x, nearest.y - nearest.x, nearest.z);
}

fn graph_bricks(uv: vec2f, count: vec2f, share: f32) -> f32 {
    let at = uv * count;
    let inside = fract(at + vec2f(0.5 * floor(at.y), 0.0));
    return f32(all(inside >= share * vec2f(count.x / count.y, 1.0)));
}
