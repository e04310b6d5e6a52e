// Package particles simulates particles on the GPU, as meshes or billboards. It is pure Go: systems
// and their files, the pool, a CPU [Reference] and the WGSL. Package particlesgpu runs the passes.
//
// # Slots
//
// An emitter's n-th particle is born at a time that follows from its rate and bursts, takes its
// random numbers from (seed, effect, emitter, n), and lives in slot n modulo the emitter's capacity,
// which is the most births within one lifetime. So there is no free list, no atomic decides anything,
// nothing overruns, and every run is the same. The price is that an emitter reserves room for its
// longest lifetime, and that dead slots are visited.
//
// A slot has 32 bytes: position, age, velocity and the last contact. Lifetime, size, spin and colour
// are worked out again by whoever reads it. Emitters take ranges of whole pages, and a table gives
// each page's owner, so one dispatch serves them all.
//
// # Time
//
// A [Clock], on the game's side, adds up how long each effect has played and spawned. The renderer
// gets those totals, and bears whatever lies between the last frame's and this one's. Each birth is
// placed where the effect was at that moment, between its poses in the two frames.
//
// Particles move in steps of 1/[StepsPerSecond] s on their effect's clock, and a newborn's first step
// is a part of one. A step is a push of turbulence, a flight under gravity and drag in closed form,
// and a swept test of each collider. The state is kept at the end of the step that holds the frame's
// moment, and readers fly it back from there, so motion is smooth at any frame rate and no particle
// shows beneath a surface. One dispatch takes any number of steps, so seeking costs at most one lifetime.
//
// # Bounds
//
// An emitter's box needs no readback. It is where its shape and speeds can take a particle from the
// places that the effect has had in the last lifetime, plus what gravity and turbulence can add. A
// bounce may turn a particle any way, so a colliding emitter's box reaches as far as its longest path.
package particles
