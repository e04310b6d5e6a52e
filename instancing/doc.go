// Package instancing culls instances of meshes for any number of views on the GPU, and draws them
// with one indirect draw a batch. This package is the scene, a CPU reference and the WGSL for a
// vertex stage; instancinggpu runs the passes.
//
// # Data
//
// A [Scene] keeps these arrays, and [Scene.Flush] hands over only what changed in them.
//
//	Instances  64 bytes by slot: three rows of worldFromMesh, data, layers, and the mesh's index
//	           with the top bit set if mirrored. Slot 0 is zeros, and stands for no instance.
//	Members    A uint32 slot each. Every batch has a stretch of them, with zeros in the gaps.
//	Batches    Five uint32s each, sorted by pipeline, mirroring, material and mesh: index count,
//	           first index, base vertex, first member, member count.
//	Bounds     32 bytes by mesh: the centre and the half size of its box, each a padded vec3f.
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
// a row's draws point at the members themselves, and the vertex stage drops those of other layers.
// Either way the same triangles reach the screen in the same order.
//
// # Rejected
//
// Appending with an atomic counter needs no prefix sum, but its order changes from run to run, and with
// it the winner among coplanar surfaces. Spheres and world-aligned boxes are loose around long or
// sheared meshes, and the second must be recomputed when a mesh's bounds change. Queue writes land
// before the whole encoder, so they would make a second upload or cull in it spoil the first.
package instancing
