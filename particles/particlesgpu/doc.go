// Package particlesgpu runs the passes of package particles: it simulates a pool, writes mesh
// particles as instances, and draws billboards.
package particlesgpu
