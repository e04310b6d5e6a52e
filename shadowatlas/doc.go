// Package shadowatlas keeps the shadow maps of spot, point and directional lights in one cached depth atlas. This
// package has the WGSL and the planner, which takes lights and scene changes and returns a list of what to draw.
// Package shadowatlasgpu owns the texture and the passes, and your renderer draws the shadow casters.
//
// A lamp is a spot or point light, and a sun is a directional one. Stills are static casters, and movers are dynamic
// ones.
//
// # Tiles
//
// The atlas is a texture with two layers, called its halves. Each is a quadtree of square tiles. A spot light's tile
// has one face. A point light, or a spot wider than 60 degrees from its axis, has six faces in three columns. A sun has
// up to six cascades, and a tile for each view. Each face has a border of two texels outside its field of view, so
// filtering never leaves the face or shows a seam. A [Word] identifies the tile.
//
// The static half caches the static casters of lamps that have never moved. Its space is divided by each lamp's
// importance, except for a part reserved for the few lamps nearest a camera. The dynamic half holds complete shadow
// maps, only for visible lights: suns, moving lamps, and static lamps that light a moving caster. The tiles of those
// last start as copies of their static tiles.
//
// # Caching
//
// Each face has a dirty rectangle around the casters that changed in it. Only that is cleared or restored, culled and
// redrawn. Cascades move in steps of a sixteenth of their width, so they also stay cached under a slow camera, while
// the blend between them moves smoothly. While a sun rotates, each cascade keeps its old direction until its longest
// shadow would be off by a texel. So the wide cascades are seldom redrawn, and all are exact again in the first plan
// after the sun stops.
//
// The bounds of moving casters can be far larger than their shadows. So when a large area must be restored, a compute
// pass can first find the blocks that differ from the static tile, and only those are written.
//
// WebGPU has no texture atomics. So a renderer that draws casters in compute draws into a buffer, the canvas. One pass
// then stores the maximum of each canvas texel and the static tile, and clears the canvas.
//
// # Bias
//
// Casters get a slope-scaled depth bias, which is exact for planes and does not move a shadow's edge. Receivers get a
// normal offset of less than a texel. Using only a larger normal offset was rejected: it shortens every shadow under a
// low light, and a normal map distorts it.
//
// # Fences
//
// Posts that are finer than the texels, and run along them, are each drawn whole or not at all, which gives
// broad bands. So texels slant across the vertical: a spot's and a cascade's are turned, and a cube's faces are
// sheared. That leaves a fine weave, which a lamp's lookup removes by averaging along the posts.
//
// # Soft shadows
//
// Soft shadows are a layered form of PCSS. A search finds the blockers between a point and an area light, and sorts
// them into four layers by distance. Each layer is filtered with the light's shape, at the size that its distance
// implies. Samples that a nearer layer hides are excluded, so the layers' visibilities can be multiplied: a table's
// shadow stays sharp inside a railing's soft one. Where all of a layer's samples are hidden, a caster that is seen on
// both sides is assumed to continue. Samples are compared with the receiver's plane, so a wide filter needs no extra
// bias.
//
// # Rejected options
//
// Reading the static and the dynamic tile in the shader needs no copy, but doubles the samples of every
// pixel in every frame. Fitting cascades to the depth buffer makes them tighter, but needs a readback,
// and redraws all of them in every frame that the camera moves.
package shadowatlas
