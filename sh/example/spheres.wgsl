const COLUMNS = 4.0;
const RADIUS = 0.44; // of a cell

@vertex
fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(i & 1u, i >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn shade(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let ray = normalize(vec3f(pixel.x - WIDTH / 2.0, HEIGHT / 2.0 - pixel.y, -WIDTH / 2.0));
    let background = sh_sky_background(ray);

    // Each cell shows a sphere head on.
    let cell = pixel.xy * COLUMNS / WIDTH;
    let index = floor(cell.x) + COLUMNS * floor(cell.y);
    let at = (fract(cell) - 0.5) / vec2f(RADIUS, -RADIUS);
    let normal = normalize(vec3f(at, sqrt(max(1.0 - dot(at, at), 0.0))));
    let metal = sh_sky_specular(reflect(vec3f(0.0, 0.0, -1.0), normal), index / 6.0);
    let matte = sh_sky_irradiance(normal) / 3.14159;
    let sphere = 0.9 * select(metal, matte, index == 7.0);

    let coverage = saturate((1.0 - length(at)) * RADIUS * WIDTH / COLUMNS);
    return vec4f(1.0 - exp(-1.5 * mix(background, sphere, coverage)), 1.0);
}
