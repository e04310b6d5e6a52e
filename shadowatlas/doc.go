// Package shadowatlas keeps the shadows of spot, point and directional lights in one cached depth
// atlas. This package is the planner and the WGSL: lights and changes go in, and a list of things to
// draw comes out. Package shadowatlasgpu owns the texture and the passes. The host draws its casters.
//
// # Tiles
//
// The atlas is two layers of one texture, each a quadtree of square tiles. A spot has one face in its
// tile; a point light, or a spot wider than 60 degrees from its axis, has six, in three columns; a sun
// has up to six cascades, and a tile for each view. Each face has a border of two texels outside its
// field of view, so the filter neither leaves the face nor shows a seam. A [Word] names the tile.
//
// The static half holds the still casters of lamps that have never moved. They share it by what they
// contribute, but for a part that is kept for the few nearest a camera. The dynamic half holds whole
// shadows, for lights in view only: suns, moving lamps, and still lamps with a mover under them, whose
// tile starts as a copy of the static one.
//
// # Caching
//
// Each face has a rectangle that is out of date: that around the casters which changed in it. Only
// that is cleared or restored, and culled and drawn again. Cascades move in steps of a sixteenth of
// their width, so they also stay cached under a slow camera. The blend between them does not step.
// While a sun turns, each cascade keeps its direction until the longest shadow would be a texel out. So
// the wide ones are seldom drawn, and all are exact again in the first plan after the sun stops.
//
// A box around movers can be far larger than their shadows. So where much is to be restored, a compute
// pass can first find the blocks that differ from the static tile, so that only those are written.
//
// No texture takes atomics. So a host that draws in compute does so on a buffer, the canvas, and one
// pass takes each texel's maximum with the static tile, stores it, and empties the canvas again.
//
// # Bias
//
// Casters are pushed back by their own slope, which is exact for planes and does not move a shadow's
// edge. Receivers are lifted by less than a texel. A lift large enough to do the job alone was rejected:
// it shortens every shadow under a low light, and a normal map bends it.
//
// # Soft shadows
//
// A search finds the blockers between a point and a light that has a size, and sorts them into four layers
// by distance. Each layer is filtered with the light's shape, as large as it looks from there. Taps that a
// nearer layer hides are left out, so the layers' shares multiply: a table's shadow stays sharp within a
// railing's soft one. Where all are hidden, a caster that comes out on both sides is taken to go on.
// Taps are compared with the point's own plane, so a wide filter needs no more bias.
//
// # Rejected
//
// Reading the static and the dynamic tile in the shader needs no copy, but doubles the samples of every
// pixel in every frame. Fitting cascades to the depth buffer makes them tighter, but needs a readback,
// and redraws all of them in every frame that the camera moves.
package shadowatlas
