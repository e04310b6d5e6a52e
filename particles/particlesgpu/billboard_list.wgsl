struct Sight {
    eye: ParticlesEye,
    // Of positions less the eye's.
    planes: array<vec4f, 6>,
    candidates: u32,
    spans: u32,
}

// An emitter's slots, and how many candidates come before them.
struct Span {
    slot: u32,
    before: u32,
}

@group(0) @binding(LIST_BINDING) var<uniform> sight: Sight;
@group(0) @binding(LIST_BINDING + 1u) var<storage, read> spans: array<Span>;
@group(0) @binding(LIST_BINDING + 2u) var<storage, read_write> pairs: array<vec2u>;
@group(0) @binding(LIST_BINDING + 3u) var<storage, read_write> count: u32;
@group(0) @binding(LIST_BINDING + 4u) var<storage, read_write> draw: vec4u;

@compute @workgroup_size(LIST_WORKGROUP)
fn list(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= sight.candidates {
        return;
    }
    if id.x == 0u {
        count = sight.candidates;
    }
    var span = 0u;
    for (var left = sight.spans; left > 1u; left -= left / 2u) {
        span += select(0u, left / 2u, spans[span + left / 2u].before <= id.x);
    }
    let slot = spans[span].slot + id.x - spans[span].before;
    pairs[id.x] = vec2u(key_of(particles_get(slot)), slot);
}

// The farther, the less. Distance, unlike depth, keeps the order when the camera turns.
fn key_of(p: ParticlesParticle) -> u32 {
    let quad = particles_quad(p, sight.eye);
    var seen = p.alive && p.color.a * quad.filled > 0.0;
    for (var i = 0; i < 6; i++) {
        let plane = sight.planes[i];
        let reach = abs(dot(plane.xyz, quad.right)) * quad.half.x + abs(dot(plane.xyz, quad.up)) * quad.half.y;
        seen = seen && dot(plane.xyz, quad.centre) + plane.w >= -reach;
    }
    let nearness = bitcast<u32>(dot(quad.centre, quad.to_eye));
    // Floats order as integers once the sign is flipped, and every bit of a negative one.
    return select(RADIX_DROP, nearness ^ select(0x80000000u, ~0u, nearness >= 0x80000000u), seen);
}

@compute @workgroup_size(1)
fn finish() {
    draw = vec4u(CORNERS * count, 1u, 0u, 0u);
}
