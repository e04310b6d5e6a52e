// Package instancing culls mesh instances on the GPU for any number of views, and draws them with one indirect draw per
// batch. A batch is the instances that share a mesh, a material and a pipeline, and each of them is a member of it.
// This package has the scene, a CPU reference and the WGSL for a vertex stage. Package instancinggpu runs the passes.
//
// # Data
//
// A [Scene] keeps these arrays, and [Scene.Flush] returns only the parts that have changed.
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
// Each thread takes one member, transforms its mesh's bounding box, and sets a bit for each view whose frustum may
// contain it. Each view has one row of such bits. A prefix sum over the row gives every visible member its position in
// the output list, and the positions at the two ends of a batch give its draw arguments. There is a thread per member
// and not per batch, so a mesh that is used once costs the same as any instance, plus its draw.
//
// Two fallbacks bound a list's memory. If views times members, or views times batches, would exceed a budget,
// neighbouring views share a row and draw the union of what they see. If the visible instances do not fit in the list,
// a row's draws cover all members, and the vertex stage discards those whose bit is clear. Either way the same
// triangles reach the screen in the same order.
//
// # Occlusion
//
// One view can use two-phase occlusion culling (Haar and Aaltonen, "GPU-Driven Rendering Pipelines", 2015). The early
// phase draws what was visible in the previous frame. The late phase builds a depth pyramid (Hi-Z) from the result,
// tests every member against it, draws the newly visible ones, and records which are visible. Only the current frame's
// depth ever hides anything, so a camera cut or an edit costs time but never changes the image.
//
// A box is hidden if its nearest corner is behind every pixel of its screen rectangle, or if that rectangle contains no
// pixel centre. For most boxes, 2x2 texels of the pyramid decide it. The rest are tested three levels finer, which for
// rectangles up to 8 pixels across is the depth buffer itself. A box that touches the near plane is kept.
//
// Coplanar surfaces never cull each other. Each phase keeps the usual draw order, so depth ties resolve as they do
// without culling, except in the one frame when one surface is drawn early and the other has just become visible. The
// same frames and edits give the same draws in every run.
//
// # Rasterising
//
// Each thread takes one triangle, snaps it to the hardware's subpixel grid, and fills it if it is small. A larger one
// is split into blocks, which are queued for 32 threads each; if the queue is full, the thread fills it itself. One
// 64-bit atomic maximum stores each pixel's depth and triangle (Karis, Stubbe and Wihlidal, "Nanite: A Deep Dive",
// 2021). The result does not depend on the order of threads, and ties resolve as they do in hardware.
//
// Drawing only depth needs just a 32-bit maximum. The triangles of all views are numbered together, so a thousand
// shadow maps take no more dispatches than one. Edge functions are exact in 32 bits, because each block's starting
// value is clamped to a range beyond which its sign cannot change within the block.
//
// # Levels of detail
//
// An instance of a [LOD] has one slot, and is a member of one batch per level. A view marks only the member for the
// level that it selects. So levels need no special draws, and can differ in pipeline and material. There are two ways
// to select: each view measures screen size itself, without state; or one pass selects the levels for a camera, with
// [Hysteresis], and any number of lists use its result.
//
// # The previous frame
//
// Before an upload overwrites them, one dispatch copies the instances and vertex positions that are about to change
// into a separate, packed buffer. A table indexes it: each page of 64 slots or vertices has a bit for each entry that
// was copied, and the offset of the first. An entry without a bit is read from the current frame, which is right for
// everything that is static, new, or has just stopped.
//
// # Rejected options
//
// Appending with an atomic counter needs no prefix sum, but its order varies between runs, and so would the winner
// among coplanar surfaces. Bounding spheres and world-aligned boxes fit long or sheared meshes loosely, and the boxes
// must be recomputed when a mesh's bounds change. Queue writes execute before the whole encoder, so a second upload or
// cull in one encoder would corrupt the first. Reprojecting the previous frame's depth saves the second phase, but lets
// objects pop in. Building the pyramid in one dispatch needs workgroup barriers, which are slow on CPU drivers.
package instancing
