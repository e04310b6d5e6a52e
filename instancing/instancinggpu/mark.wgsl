// Boxes are widened by this part of the numbers that place them: 16 roundings, or 5 mm at 5 km.
// That covers the errors of this test, of the planes and of the host's vertex stage.
const ROUNDING = 1e-6;

// Sets the bit of each member that a view sees. Bits, unlike an atomic counter, keep the order.
@compute @workgroup_size(WORKGROUP_SIZE)
fn mark(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
    let member = id.x;
    if member >= params.members {
        return;
    }
    let instance = instancing_instances[instancing_members[member]];
    if instance.layers == 0u {
        return;
    }
    let box = bounds[instance.mesh & ~INSTANCING_MIRRORED];
    let world_from_mesh = transpose(instance.rows);
    let centre = vec4f(world_from_mesh * vec4f(box.centre, 1.0), 1.0);
    let axes = mat3x3f(world_from_mesh[0] * box.half_size.x, world_from_mesh[1] * box.half_size.y, world_from_mesh[2] * box.half_size.z);
    let magnitudes = abs(instance.rows[0]) + abs(instance.rows[1]) + abs(instance.rows[2]);
    let slack = ROUNDING * dot(magnitudes, vec4f(abs(box.centre) + box.half_size, 1.0));

    let first = group.y * VIEWS_PER_THREAD;
    for (var view = first; view < min(first + VIEWS_PER_THREAD, params.views); view++) {
        var seen = (instance.layers & views[view].layers) != 0u;
        for (var i = 0u; i < 6u && seen; i++) {
            let plane = views[view].planes[i];
            let reach = dot(abs(plane.xyz * axes), vec3f(1.0));
            seen = !(dot(plane, centre) + reach < -slack);
        }
        if seen {
            atomicOr(&shared_marks.words[views[view].row * row_words() + member / 32u], 1u << (member % 32u));
        }
    }
}
