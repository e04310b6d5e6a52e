// A camera or a light, for billboards to face.
struct ParticlesEye {
    unused: vec4u,
    clip_from_relative: mat4x4f,
    origin: vec3f,
    // 1 if all lines of sight are along `back`, and 0 if they meet at `origin`.
    parallel: f32,
    right: vec3f,
    // The metres that a pixel spans, at a distance of 1 m if that matters.
    pixel: f32,
    back: vec3f,
}

struct ParticlesQuad {
    centre: vec3f, // less the eye's origin
    to_eye: vec3f,
    right: vec3f,
    up: vec3f,
    half: vec2f,
    // The share of the quad that the particle would fill at its true size.
    filled: f32,
}

// A quad faces the eye's position, not its axis. So it stays as it is when the eye turns, and is one
// and the same in every face of a cube.
fn particles_quad(p: ParticlesParticle, eye: ParticlesEye) -> ParticlesQuad {
    var q = ParticlesQuad();
    q.centre = p.position - eye.origin;
    let distance = length(q.centre);
    q.to_eye = select(-q.centre / max(distance, 1e-20), eye.back, eye.parallel != 0.0 || distance == 0.0);

    // The eye's own axes, turned the shortest way. They twirl only straight behind it.
    let halfway = q.to_eye + eye.back;
    let right = normalize(eye.right - halfway * (2.0 * dot(halfway, eye.right) / max(dot(halfway, halfway), 1e-12)));
    let up = cross(q.to_eye, right);
    var half = vec2f(0.5 * p.size);
    if p.look.stretch > 0.0 {
        let seen = p.velocity - q.to_eye * dot(p.velocity, q.to_eye);
        let speed = length(seen);
        q.up = select(up, seen / speed, speed > 1e-4 * length(p.velocity));
        half.y += 0.5 * speed * p.look.stretch;
    } else {
        let angle = p.angle - PARTICLES_TURN * round(p.angle / PARTICLES_TURN);
        q.up = up * cos(angle) - right * sin(angle);
    }
    q.right = cross(q.up, q.to_eye);

    // Narrower than two pixels it would twinkle, so it is drawn that wide and fainter.
    let pixel = eye.pixel * select(max(-dot(q.centre, eye.back), 0.0), 1.0, eye.parallel != 0.0);
    q.half = max(half, vec2f(pixel));
    let filled = half / max(q.half, vec2f(1e-30));
    q.filled = filled.x * filled.y;
    return q;
}

fn particles_lit(p: ParticlesParticle) -> bool {
    return (p.look.flags & PARTICLES_LIT) != 0u;
}
