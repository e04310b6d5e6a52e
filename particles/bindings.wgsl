@group(PARTICLES_GROUP) @binding(PARTICLES_BINDING + 1u) var<storage, read> particles_pages: array<ParticlesPage>;
@group(PARTICLES_GROUP) @binding(PARTICLES_BINDING + 2u) var<storage, read> particles_emitters: array<ParticlesEmitter>;
@group(PARTICLES_GROUP) @binding(PARTICLES_BINDING + 3u) var<storage, read> particles_kinds: array<ParticlesKind>;
