// The top of the bloom pyramid, in one workgroup. Its levels have too few texels to be worth a dispatch each.

// A level's light on the way down, and with that of the coarser ones on the way up.
const OWN = 0u;
const GLOW = 1u;

// The levels follow each other, row by row.
@group(0) @binding(4) var<storage, read_write> pyramid: array<mat2x3f>;

const LANES = 256u;

struct Level { size: vec2u, first: u32 }

// Level 0 is the result's.
fn level_at(number: u32) -> Level {
    var level = Level(textureDimensions(result), 0u);
    for (var i = 0u; i < number; i++) {
        level = Level((level.size + 1u) / 2u, level.first + level.size.x * level.size.y);
    }
    return level;
}

fn center_of(level: Level, index: u32) -> vec2f {
    return vec2f(vec2u(index % level.size.x, index / level.size.x)) + 0.5;
}

// Does what down and up do, from the level below the result to the top and back.
@compute @workgroup_size(LANES)
fn coarse(@builtin(local_invocation_index) lane: u32) {
    var top = 0u;
    for (; ; top++) {
        let level = level_at(top);
        let finer = level_at(max(top, 1u) - 1u);
        for (var i = lane; i < level.size.x * level.size.y; i += LANES) {
            let center = 2.0 * center_of(level, i);
            var light: vec3f;
            if top == 0u {
                light = four_taps(source, center, DOWN_REACH).rgb;
            } else {
                light = four_stored_taps(finer, OWN, center, DOWN_REACH);
            }
            pyramid[level.first + i] = mat2x3f(light, light);
        }
        storageBarrier();
        if min(level.size.x, level.size.y) < 2u * BLOOM_SMALLEST_SIDE {
            break;
        }
    }
    for (; top > 0u; top--) {
        let level = level_at(top - 1u);
        let above = level_at(top);
        for (var i = lane; i < level.size.x * level.size.y; i += LANES) {
            let center = center_of(level, i);
            pyramid[level.first + i][GLOW] = mix(four_stored_taps(level, OWN, center, UP_REACH), four_stored_taps(above, GLOW, 0.5 * center, UP_REACH), SPREAD);
        }
        storageBarrier();
    }
    let level = level_at(0u);
    for (var i = lane; i < level.size.x * level.size.y; i += LANES) {
        textureStore(result, vec2u(center_of(level, i)), vec4f(pyramid[i][GLOW], 1.0));
    }
}

// As four_taps. Together they cover at most four texels each way.
fn four_stored_taps(level: Level, which: u32, center: vec2f, reach: f32) -> vec3f {
    let corner = floor(center - reach - 0.5);
    var sum = vec3f();
    for (var i = 0u; i < 16u; i++) {
        let texel = corner + vec2f(vec2u(i % 4u, i / 4u));
        let shares = saturate(1.0 - abs(texel + 0.5 - (center - reach))) + saturate(1.0 - abs(texel + 0.5 - (center + reach)));
        let at = vec2u(clamp(texel, vec2f(), vec2f(level.size - 1u)));
        sum += pyramid[level.first + at.y * level.size.x + at.x][which] * (0.25 * shares.x * shares.y);
    }
    return sum;
}
