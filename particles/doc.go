// Package particles simulates particles on the GPU, as meshes or billboards. This package is pure Go, and has particle
// systems and their files, the pool, a CPU [Reference] and the WGSL. Package particlesgpu runs the passes.
//
// # Slots
//
// An emitter's n-th particle spawns at a time that is determined by the rate and the bursts, and takes its random
// numbers from (seed, effect, emitter, n). It lives in slot n modulo the emitter's capacity, which is the most
// particles that can spawn within one lifetime. So there is no free list, no result depends on an atomic, nothing
// overflows, and every run is the same. The cost is that an emitter reserves room for its longest lifetime, and that
// the simulation visits dead slots.
//
// A slot has 32 bytes: position, age, velocity and the last collision. Lifetime, size, spin and colour are recomputed
// by whichever shader reads it. Emitters own ranges of whole pages of slots, and a table gives each page's owner, so
// one dispatch simulates them all.
//
// # Time
//
// A [Clock], on the game's side, accumulates how long each effect has been playing and spawning. The renderer gets
// those totals, and spawns the particles that fall between the previous frame's total and this one's. Each starts where
// the effect was at its spawn time, interpolated between the two frames.
//
// Particles move in fixed steps of 1/[StepsPerSecond] s of their effect's time, and a new particle's first step is a
// partial one. A step applies turbulence, integrates gravity and drag in closed form, and does a swept test against
// each collider. The stored state is for the end of the step that contains the frame's time, and readers extrapolate
// backwards from it. So motion is smooth at any frame rate, and no particle appears beneath a surface. One dispatch can
// run any number of steps, so seeking costs at most one lifetime of simulation.
//
// # Bounds
//
// An emitter's bounding box is computed on the CPU, with no readback. It covers everywhere that the emitter's shape and
// speeds can take a particle, from every position that the effect had within the last lifetime, plus what gravity and
// turbulence can add. A bounce can send a particle in any direction, so a colliding emitter's box extends by the
// longest possible path on all sides.
package particles
