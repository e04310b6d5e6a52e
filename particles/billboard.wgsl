// What a view's billboards and their shadows share: the corners, and the colour between them.

// Where a kind's picture is in the atlas, in its texture coordinates. A side of 0 is no picture.
struct ParticlesPlace {
    corner: vec2f,
    side: f32,
    layer: f32,
}

@group(PARTICLES_GROUP) @binding(PARTICLES_BILLBOARD_BINDING) var<storage, read> particles_places: array<ParticlesPlace>;
@group(PARTICLES_GROUP) @binding(PARTICLES_BILLBOARD_BINDING + 1u) var particles_atlas: texture_2d_array<f32>;
@group(PARTICLES_GROUP) @binding(PARTICLES_BILLBOARD_BINDING + 2u) var particles_sampler: sampler;

// What the vertex stage returns, and the fragment stage takes.
struct ParticlesBillboard {
    @builtin(position) clip: vec4f,
    // The position less the eye's.
    @location(0) relative: vec3f,
    // From -1 to 1 towards the picture's right and top, and the same as a vector in the world.
    @location(1) across: vec2f,
    @location(2) outward: vec3f,
    // The direction to the eye, and half the particle's size.
    @location(3) @interpolate(flat) bulge: vec4f,
    @location(4) @interpolate(flat) color: vec4f,
    // The corners of this frame and the next; their size, the way between them, and their layer.
    @location(5) @interpolate(flat) frames: vec4f,
    @location(6) @interpolate(flat) cell: vec4f,
    @location(7) @interpolate(flat) softness: f32,
    @location(8) @interpolate(flat) flags: u32,
    @location(9) @interpolate(flat) key: u32,
}

// One of the six corners of a particle's two triangles.
fn particles_corner(p: ParticlesParticle, index: u32, eye: ParticlesEye) -> ParticlesBillboard {
    let quad = particles_quad(p, eye);
    var b = particles_placed(particles_flat(p, quad), quad, 2.0 * vec2f((vec2u(0x16u, 0x34u) >> vec2u(index)) & vec2u(1u)) - 1.0);
    b.clip = eye.clip_from_relative * vec4f(b.relative, 1.0);
    return b;
}

// Returns a billboard at one place of its quad, with all but its clip position.
fn particles_placed(flat: ParticlesBillboard, quad: ParticlesQuad, across: vec2f) -> ParticlesBillboard {
    var b = flat;
    b.across = across;
    b.outward = quad.right * across.x + quad.up * across.y;
    b.relative = quad.centre + quad.right * (across.x * quad.half.x) + quad.up * (across.y * quad.half.y);
    return b;
}

// The members that are the same all over the quad.
fn particles_flat(p: ParticlesParticle, quad: ParticlesQuad) -> ParticlesBillboard {
    var b = ParticlesBillboard();
    b.bulge = vec4f(quad.to_eye, 0.5 * p.size);
    b.color = vec4f(p.color.rgb, p.color.a * quad.filled);
    b.softness = p.look.softness;
    b.flags = p.look.flags;
    b.key = p.key;

    let place = particles_places[p.kind];
    let columns = p.look.columns;
    let count = columns * p.look.rows;
    let wraps = p.look.frame_rate > 0.0 || (p.look.flags & PARTICLES_RANDOM_FRAME) != 0u;
    let frame = min(u32(p.frame), count - 1u);
    let next = select(min(frame + 1u, count - 1u), (frame + 1u) % count, wraps);
    b.cell = vec4f(place.side / vec2f(vec2u(columns, p.look.rows)), select(fract(p.frame), 0.0, next == frame), place.layer);
    b.frames = place.corner.xyxy + b.cell.xyxy * vec4f(vec4u(frame % columns, frame / columns, next % columns, next / columns));
    return b;
}

// The linear colour and the opacity of a fragment, not premultiplied. Call it before any branch.
fn particles_billboard_color(b: ParticlesBillboard) -> vec4f {
    return particles_color_over(b, mat2x2f(dpdx(b.across), dpdy(b.across)));
}

// The steps are those of `across`, to the next pixel on the right and below.
fn particles_color_over(b: ParticlesBillboard, steps: mat2x2f) -> vec4f {
    let within = (0.5 + vec2f(0.5, -0.5) * b.across) * b.cell.xy;
    let dx = 0.5 * steps[0] * b.cell.xy;
    let dy = 0.5 * steps[1] * b.cell.xy;
    if b.cell.x == 0.0 {
        let spot = saturate(1.0 - dot(b.across, b.across));
        return vec4f(b.color.rgb, b.color.a * spot * spot);
    }
    // Neither the level nor the filter may reach beyond the frame.
    let side = f32(textureDimensions(particles_atlas).x);
    let footprint = min(sqrt(max(dot(dx, dx), dot(dy, dy))), min(b.cell.x, b.cell.y));
    let level = log2(max(footprint * side, 1.0));
    let margin = min(vec2f(exp2(ceil(level)) / side), b.cell.xy) * 0.5;
    let at = min(max(within, margin), b.cell.xy - margin);
    var texel = textureSampleLevel(particles_atlas, particles_sampler, b.frames.xy + at, u32(b.cell.w), level);
    if b.cell.z > 0.0 {
        texel = mix(texel, textureSampleLevel(particles_atlas, particles_sampler, b.frames.zw + at, u32(b.cell.w), level), b.cell.z);
    }
    return b.color * vec4f(texel.rgb / max(texel.a, 1e-6), texel.a);
}
