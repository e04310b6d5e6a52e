struct TraceEmitter { position: vec3f, normal: vec3f, emission: vec3f, density: f32, double_sided: bool }

fn trace_emitter(random: vec3f) -> TraceEmitter {
    if trace_header.emitter_count == 0u {
        return TraceEmitter(vec3f(), vec3f(0.0, 1.0, 0.0), vec3f(), 0.0, false);
    }
    // A float has too few bits to tell a million triangles apart, so the others lend some.
    let noise = trace_scramble(bitcast<u32>(random.y) ^ trace_scramble(bitcast<u32>(random.z)));
    let number = trace_widen(random.x, noise);
    let instance = trace_search(trace_header.emitters, trace_header.emitter_count, number);
    let source = trace_source(instance.chosen);
    let rest = (f32(number - instance.start) + f32(noise >> 16u) / 65536.0) / f32(instance.end - instance.start);
    let choice = trace_search(source.choices, source.count, trace_widen(rest, noise >> 8u));

    let t = trace_triangle(choice.chosen + source.shift);
    let root = sqrt(random.y);
    let weights = vec3f(1.0 - root, root * random.z, root * (1.0 - random.z));
    let across = cross(vec4f(t.b - t.a, 0.0) * source.rows, vec4f(t.c - t.a, 0.0) * source.rows);
    let front = trace_unit(select(across, -across, (source.look & TRACE_MIRRORED) != 0u));
    let spot = trace_spot(source.look, source.corners, t.index, weights);
    let position = vec4f(t.a + (t.b - t.a) * weights.y + (t.c - t.a) * weights.z, 1.0) * source.rows;
    let present = trace_solid(spot, position, front.xyz, -front.xyz) & ((source.traits & TRACE_SKIPPED) == 0u);
    return TraceEmitter(
        position, front.xyz, select(vec3f(), trace_colors(spot).emission, present),
        instance.chance * choice.chance / max(front.w / 2.0, 1e-30), (trace_material(source.look).traits & TRACE_DOUBLE_SIDED) != 0u,
    );
}

// Returns a fraction as 32 bits, the last eight from noise. No choice owns the largest number.
fn trace_widen(fraction: f32, noise: u32) -> u32 {
    return min((u32(min(fraction, TRACE_BELOW_ONE) * 16777216.0) << 8u) | (noise & 255u), 0xfffffffeu);
}

fn trace_scramble(seed: u32) -> u32 {
    let mixed = (seed ^ (seed >> 16u)) * 0x9e3779b9u;
    return mixed ^ (mixed >> 15u);
}

// Returns the choice that owns a number.
fn trace_search(first: u32, count: u32, number: u32) -> TraceChoice {
    var low = first;
    var high = first + count - 1u;
    while low < high {
        let middle = (low + high) / 2u;
        if number < trace_choice(middle).end {
            high = middle;
        } else {
            low = middle + 1u;
        }
    }
    return trace_choice(low);
}
