// How many of particles_list are in use.
@group(PARTICLES_GROUP) @binding(PARTICLES_BILLBOARD_BINDING + 5u) var<storage, read> particles_listed: u32;
