// Package deform skins and morphs meshes in one compute dispatch a frame. It writes ordinary
// vertices, which every pass and view then draws as it draws any mesh.
//
// A [Source] is a mesh at rest in the shared vertex streams, with its influences and morphs. Each
// [Shape] of it has a mesh of its own in those streams, and is written only when its pose has changed.
// A thread takes a vertex, and finds its shape by bisecting the frame's jobs.
//
// Morphs are stored by vertex, and only where they move it, so a face with hundreds of targets costs
// what its offsets do. Joints are relative to the model, so moving an object does not skin it again.
//
// Bounds come from the CPU, which culls too: each joint carries a box around the vertices that it
// influences. A skinned vertex is a weighted mean of points in those boxes, so their union holds it.
//
// Skinning in the vertex stage would need no memory for each shape, but would repeat the work in each
// shadow map and view, and double the pipelines.
package deform
