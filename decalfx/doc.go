// Package decalfx projects decals that drive materials and post effects instead of drawing colour. Move a [Projector]
// through a level, and inside it an [Effect] cuts holes, bends meshes or restyles the image. This package has the
// types, a CPU reference and the WGSL. Package decalfxgpu runs the passes, and package effects has ready-made effects.
// The technique is Raphael Horion's ("Using decals to drive object shaders and post-processing", 2023).
//
// # Technique
//
// One query function returns what the projectors write at a world position. It walks a k-d tree to a leaf that lists
// the few nearby projectors in order, and blends them. Vertex shaders, shadow passes and visible decals call it
// directly, so they are correct off screen too.
//
// For fragments and post effects, a compute pass runs the query once per pixel for each visible layer, and stores the
// result in the decal buffer. An effect that clips or displaces would move the surface that its own decal lands on, and
// flicker. So that pass uses a depth buffer of the receiving objects, which your renderer draws with effects off.
//
// Blending multiplies both the stored value and the mask by the projector's fade. Dividing by the mask recovers the
// value, so UVs survive fading. Mip levels are computed from a pixel's tangent plane and not from its neighbours, so
// images leave no outline at depth edges.
//
// # Layout
//
// One storage buffer holds the listeners' parameters, the projectors (144 bytes each) and the tree. One
// texture array holds the images. Another is the decal buffer, with 16 bytes a pixel for each layer in view:
// value and mask in 16 bits each, the UVs' footprint, and the receiver's distance.
//
// # Rejected options
//
// Rasterising each projector's box needs blending into 16-bit normalised targets, which WebGPU lacks by default, and
// half floats do not keep UVs accurate to 1/1024 through several blends. Binning projectors into screen tiles would add
// a second structure to the one that vertices need anyway. A bounding volume hierarchy returns a point's projectors out
// of order.
package decalfx
