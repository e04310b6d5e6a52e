@group(PARTICLES_GROUP) @binding(PARTICLES_BILLBOARD_BINDING + 3u) var<uniform> particles_eye: ParticlesEye;
// A sorting key and a slot for each billboard in view, the farthest first.
@group(PARTICLES_GROUP) @binding(PARTICLES_BILLBOARD_BINDING + 4u) var<storage, read> particles_list: array<vec2u>;

// All that a view's vertex stage does.
fn particles_billboard(vertex_index: u32) -> ParticlesBillboard {
    return particles_corner(particles_get(particles_list[vertex_index / 6u].y), vertex_index % 6u, particles_eye);
}

// What to multiply opacity by, given how many metres behind the fragment the opaque scene is.
fn particles_billboard_fade(b: ParticlesBillboard, gap: f32) -> f32 {
    return select(1.0, smoothstep(0.0, 1.0, gap / max(b.softness, 1e-20)), b.softness > 0.0);
}

// Whether the colour is an albedo for the host to light.
fn particles_billboard_lit(b: ParticlesBillboard) -> bool {
    return (b.flags & PARTICLES_LIT) != 0u;
}

// The near side of the ball that a billboard stands for. Light that reaches it has not passed the
// billboard's own shadow caster, which goes through the centre.
struct ParticlesBall {
    relative: vec3f,
    normal: vec3f,
}

fn particles_billboard_ball(b: ParticlesBillboard) -> ParticlesBall {
    let rise = b.bulge.xyz * sqrt(saturate(1.0 - dot(b.across, b.across)));
    return ParticlesBall(b.relative + rise * b.bulge.w, normalize(b.outward + rise));
}

// What the fragment stage returns for premultiplied blending. An additive billboard hides nothing.
fn particles_billboard_blend(b: ParticlesBillboard, radiance: vec3f, opacity: f32) -> vec4f {
    return vec4f(radiance, select(1.0, 0.0, (b.flags & PARTICLES_ADDITIVE) != 0u)) * opacity;
}
