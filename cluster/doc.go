// Package cluster sorts lights and probes into cells of a view's frustum, so that a shader visits only
// those near its pixel. This package holds the elements, their CPU reference and the WGSL for the
// host's shaders; package clustergpu runs the passes.
//
// # Technique
//
// A view is cut into screen tiles and depth slices. The slices are fitted each frame to the depths that
// the elements in view fill, so a tiny near plane or an infinite far one wastes none. Cells group into
// blocks of 4x4x4, and a column, row or layer of blocks is a slab. Five dispatches fill them:
//
//	cull     each element against the frustum
//	plan     number the survivors in order of index, and fit the slices
//	slabs    one bitmask over the survivors for each slab
//	gather   a block's list is the AND of its three slabs
//	refine   one bitmask over its block's list for each cell, by sphere, cone and box tests
//
// No step sorts or depends on the order of atomics, so a cell gives its elements in ascending order of
// index, and a sum over them has the same bits on every run and on every path.
//
// # Layout
//
// One storage buffer holds pages of 32 indices, each with its masks: 408 bytes a page. The first pages
// list the elements in view and always fit. A block whose own list does not fit sends its cells to those
// pages and its three slab masks instead: slower, and still right. No count is stored, so none saturates.
//
// # Costs
//
// Culling is linear in the elements. Refining is 64 tests for each block that an element is near.
// Gathering reads three words for each block and 32 elements in view: it is the one term that is a
// product, at 1/2048 of cells times elements in view.
//
// # Rejected options
//
// A compact list for each cell is quicker to walk, but writing the lists out cost about what it saved,
// and a light that reaches everywhere takes 256 bytes of each block, not 13. Depth bins with tile
// bitmasks make a pixel scan a bit for every element at its depth, across the whole screen; they also
// need a sort by depth, which changes the order of a sum with the camera. The README has the timings.
package cluster
