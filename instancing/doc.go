// Package instancing culls instances of meshes for any number of views on the GPU, and draws them
// with one indirect draw a batch. This package is the scene, a CPU reference and the WGSL for a
// vertex stage; instancinggpu runs the passes.
//
// # Data
//
// A [Scene] keeps these arrays, and [Scene.Flush] hands over only what changed in them.
//
//	Instances  64 bytes by slot: three rows of worldFromMesh, data, layers, and the index of the mesh
//	           or the LOD with some flags. Slot 0 is zeros, and stands for no instance. A slot of
//	           [Values] has them in its rows, and no layers.
//	Members    A uint32 each: a slot, with a level of detail in the top byte. Every batch has a
//	           stretch of them, with zeros in the gaps.
//	Batches    Five uint32s each, sorted by pipeline, mirroring, material and mesh: index count,
//	           first index, base vertex, first member, member count.
//	Bounds     32 bytes by mesh: the centre and the half size of its box, each a padded vec3f.
//	LODs       80 bytes by LOD: its sphere, eight sizes and eight meshes. Empty if there are none.
//	Streams    The vertices of all meshes, and Indices their uint32 indices.
//
// Adding, moving and removing an instance are O(1), amortised. A flush after a batch has appeared or
// emptied is O(batches). Adding or removing a mesh is O(its size + the holes in the shared buffers).
//
// # Culling
//
// A thread takes a member, transforms its mesh's box, and sets a bit for each view whose planes do not
// exclude it. A prefix sum over each view's row of bits gives every marked member its rank, which is
// its place in the list; the ranks at the two ends of a batch give its draw. Threads follow members
// and not batches, so a mesh used once costs what any instance does, plus its draw.
//
// Two limits bound a list's memory. If views times members, or views times batches, would pass a
// budget, neighbouring views share a row and draw the union of what they see. If the slots do not fit,
// a row's draws point at the members themselves, and the vertex stage drops those with no mark.
// Either way the same triangles reach the screen in the same order.
//
// # Occlusion
//
// One view can be culled in two phases (Haar and Aaltonen, "GPU-Driven Rendering Pipelines", 2015).
// The early one draws what was visible last time. From that depth the late one builds a pyramid, tests
// every member against it, draws the visible ones that are missing, and remembers all the visible ones.
// Only this frame's depth ever hides anything, so a cut or an edit costs time but never a pixel.
//
// A box is hidden if its nearest corner is behind every pixel of its rectangle, or if that holds no
// pixel's centre. Two by two cells of the pyramid settle it for most. The rest are tested three levels
// finer, which up to 8 pixels across is the depth buffer itself. A box that reaches the near plane is kept.
//
// Coplanar surfaces never hide each other. Each phase keeps the usual order, so a tie goes as it does
// with culling off, except in the one frame when one surface is early and the other newly visible.
// The same frames and edits give the same draws every run.
//
// # Rasterising
//
// A thread takes a triangle, snaps it to the hardware's grid, and fills it if it is small; a larger one
// is queued as blocks for 32 threads each. One 64-bit atomic maximum keeps each pixel's depth and
// triangle (Karis, Stubbe and Wihlidal, "Nanite: A Deep Dive", 2021). That does not depend on the order
// of threads, and ties go as they do in hardware. If the queue is full, the thread fills the triangle itself.
//
// Depth alone needs only a 32-bit maximum, and the triangles of all views are numbered together, so that a
// thousand shadow maps take no more dispatches than one. Edge functions are exact in 32 bits: each block starts from
// a value that is clamped where its sign can no longer change.
//
// # Levels of detail
//
// An instance of a [LOD] has one slot, and a member in the batch of each level. A view marks only the
// member of the level that it picks, so levels need no draws of their own kind, and may differ in
// pipeline and material. Either each view measures for itself, with no memory, or a pass over the slots
// picks the levels once for a camera, with [Hysteresis], and any number of lists follow it.
//
// # The previous frame
//
// Before an upload overwrites them, one dispatch copies the instances and positions that the frame
// changes, side by side, into one more buffer. A table leads to them: for each page of 64 slots or
// vertices, a bit for each that was copied, and where the first lies. Whatever has no bit is as it is
// now, which serves all that is still, new or has just stopped.
//
// # Rejected
//
// Appending with an atomic counter needs no prefix sum, but its order changes from run to run, and with
// it the winner among coplanar surfaces. Spheres and world-aligned boxes are loose around long or
// sheared meshes, and the second must be recomputed when a mesh's bounds change. Queue writes land
// before the whole encoder, so they would make a second upload or cull in it spoil the first.
// Last frame's depth, reprojected, saves the second phase but lets things pop in. A pyramid in one
// dispatch needs workgroup barriers, which are dear on CPU drivers.
package instancing
