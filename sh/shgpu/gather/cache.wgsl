// A hash table of the indirect light on patches of the world's surfaces, in which paths end early. A patch
// is made when a path first meets it, and learns from the paths that go on from it. Paths read only what
// earlier frames learnt, and add whole numbers, so the order in which they run does not matter.

struct CacheSums {
    color: array<atomic<u32>, 3>,
    count: atomic<u32>,
    peak: atomic<u32>, // the bits of the largest float that was added
    unit: f32,
    noise: f32, // one sample's variance over the light's square, or 0 if the patch has learnt nothing
}

@group(BUFFER_GROUP) @binding(1) var<storage, read_write> cache_keys: array<atomic<u32>>;
@group(BUFFER_GROUP) @binding(2) var<storage, read_write> cache_light: array<vec4f>; // the mean radiance, and its samples
@group(BUFFER_GROUP) @binding(3) var<storage, read_write> cache_sums: array<CacheSums>;

const NO_SLOT = 0xffffffffu;
const CACHE_PROBES = 12u;

// The uses of a patch, which are a key's lowest bits. Wide patches serve only sharp reflections, and learn only from them.
const SHARED = 1u;
const WIDE = 3u;
const WIDE_MOVING = 7u;
const USE_BITS = 7u;

// A patch is what lies in one cube of a grid and faces one way. The cube's side is the power of two above `size`.
fn cache_key(position: vec3f, facing: vec3f, size: f32, purpose: u32) -> vec2u {
    let level = ceil(log2(max(size, 1e-30)));
    // The odd offset keeps the cubes' sides off floors and walls at round coordinates.
    let cube = bitcast<vec3u>(vec3i(floor(position * exp2(-level) + 0.381966)));
    let way = vec3u(round(facing) + 4.0);
    let kind = way.x | (way.y << 4u) | (way.z << 8u) | (u32(level + 128.0) << 12u);
    return vec2u(hash(cube.x + hash(cube.y + hash(cube.z + hash(kind)))), hash(kind + hash(cube.z + hash(cube.y + hash(~cube.x)))) * (USE_BITS + 1u) + purpose);
}

struct Patch { slot: u32, light: vec3f, samples: f32 }

// A key of 0 has no patch.
fn cache_find(key: vec2u) -> Patch {
    var found = Patch(NO_SLOT, vec3f(), 0.0);
    if key.y != 0u {
        found.slot = cache_slot(key);
    }
    if found.slot != NO_SLOT {
        let known = cache_light[found.slot];
        found = Patch(found.slot, known.rgb, known.w);
    }
    return found;
}

// Finds a patch's slot, or claims a free one. The loops have no count, as a driver would unroll them at great length.
fn cache_slot(key: vec2u) -> u32 {
    let mask = arrayLength(&cache_keys) - 1u;
    let end = key.x + CACHE_PROBES * key.y;
    for (var probe = key.x; probe != end; probe += key.y) {
        let slot = probe & mask;
        if atomicLoad(&cache_keys[slot]) == key.y {
            return slot;
        }
    }
    for (var probe = key.x; probe != end; probe += key.y) {
        let slot = probe & mask;
        let claim = atomicCompareExchangeWeak(&cache_keys[slot], 0u, key.y);
        if claim.exchanged | (claim.old_value == key.y) {
            return slot;
        }
    }
    return NO_SLOT;
}

fn cache_add(slot: u32, light: vec3f, dither: f32) {
    let sums = &cache_sums[slot];
    let units = vec3u(min(light / max((*sums).unit, 1e-37) + dither, vec3f(4e9)));
    atomicAdd(&(*sums).color[0], units.r);
    atomicAdd(&(*sums).color[1], units.g);
    atomicAdd(&(*sums).color[2], units.b);
    atomicAdd(&(*sums).count, 1u);
    atomicMax(&(*sums).peak, bitcast<u32>(largest(light)));
}
