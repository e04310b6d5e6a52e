// Package cluster sorts lights and probes into cells of a view's frustum, so that a shader visits only
// those near its pixel. This package holds the elements, their CPU reference and the WGSL for the
// host's shaders. Package clustergpu runs the passes; with a [Planner] and [PassShader], so can any other binding.
//
// # Technique
//
// The frustum is divided into screen tiles and depth slices. In each frame the slices are fitted to the depth range of
// the visible elements, so a very close near plane or an infinite far plane wastes none. Cells are grouped into blocks
// of 4x4x4. A slab is all the blocks that share one X, Y or Z coordinate. Five dispatches fill the cells:
//
//	cull     each element against the frustum
//	plan     number the survivors in order of index, and fit the slices
//	slabs    one bitmask over the survivors for each slab
//	gather   a block's list is the AND of its three slabs
//	refine   one bitmask over its block's list for each cell, by sphere, cone and box tests
//
// No step sorts or depends on the order of atomics, so a cell lists its elements in ascending order of index. A sum
// over them is bit-identical on every run, and with clustering on or off.
//
// # Layout
//
// One storage buffer holds pages of 408 bytes, each with 32 indices and their masks. The first pages list all visible
// elements, and always fit. If a block's own list does not fit, its cells fall back to those pages and the block's
// three slab masks, which is slower but still correct. No counts are stored, so none can overflow.
//
// # Costs
//
// Culling is linear in the number of elements. Refining takes 64 tests for each block that an element is near.
// Gathering reads three words per block for every 32 visible elements. It is the only step whose cost is a product:
// cells times visible elements, divided by 2048.
//
// # Rejected options
//
// A compact index list per cell is faster to iterate, but writing the lists cost about as much as it saved, and a light
// that reaches everywhere takes 256 bytes per block instead of 13. With depth bins and tile bitmasks (z-binning), a
// pixel scans a bit for every element at its depth across the whole screen. They also need a sort by depth, which makes
// the order of a sum depend on the camera. The README has the timings.
package cluster
