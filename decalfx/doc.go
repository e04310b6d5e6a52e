// Package decalfx projects decals that draw no colour, but drive materials and post effects: move a
// [Projector] through a level and, inside it, an [Effect] cuts holes, bends meshes or repaints the picture.
// This package holds the types, a CPU reference and the WGSL; package decalfxgpu runs the passes, and
// package effects has ready-made effects. The technique is Raphael Horion's ("Using decals to drive
// object shaders and post-processing", 2023).
//
// # Technique
//
// One function says what the projectors write at a point. It walks a k-d tree to a leaf that lists, in
// order, the few projectors near the point, and blends them. Vertices, shadow passes and visible decals
// call it themselves, so they are right off screen too.
//
// For fragments and post effects, a compute pass calls it once for each pixel of each layer in view, and
// stores the answer in the decal buffer. An effect that clips or displaces would move the surface that
// its own decal lands on, and flicker, so that pass uses a depth that the host draws with effects off.
//
// Blending scales what is stored by the fade. The mask is scaled in the same way, so dividing by it gives
// the true value back, and UVs survive fading. Mip levels come from the tangent plane at a pixel, not from
// its neighbours, so images leave no outline at depth edges.
//
// # Layout
//
// One storage buffer holds the listeners' parameters, the projectors (144 bytes each) and the tree. One
// texture array holds the images. Another is the decal buffer, with 16 bytes a pixel for each layer in view:
// value and mask in 16 bits each, the UVs' footprint, and the receiver's distance.
//
// # Rejected options
//
// Drawing each projector's box needs blending of 16-bit normalised targets, which WebGPU lacks by default,
// and half floats do not hold UVs to 1/1024 through several blends. Binning projectors to screen tiles
// would be a second structure beside the one that vertices need anyway. A bounding volume hierarchy gives
// a point its projectors out of order.
package decalfx
