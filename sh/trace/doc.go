// Package trace finds what rays meet in a scene of triangles, and what lights it there: on the CPU,
// and in a compute shader that reads the same memory. It is pure Go.
//
// A host edits a [Scene], and commits it to a [Snapshot], which never changes. All of a snapshot is in
// one memory of 16-byte cells. Snapshots share the pages that an edit did not touch, so taking one is
// cheap, and comparing two tells what to upload.
//
// Trees have eight children a node, in 80 bytes (Ylitie, Karras and Laine 2017). A ray walks up to four:
//
//	merged   the triangles of still instances in the world's space, since meshes that overlap, as a
//	         building's do, make a poor tree of instances
//	still    still instances that emit, or that share a mesh with too many others to copy it
//	resting  instances that came or moved since those two were built
//	recent   those that did in the last few commits
//
// An instance that moves or goes is blanked where it was, so most commits build only the last and
// smallest tree. All are built again once a quarter of the still things have changed.
//
// A large build runs on a copy of the builder, which shares its pages. The original keeps up with lights
// and movers meanwhile, and the copy catches up with all edits when it takes over.
//
// A skinned or morphed instance has a copy of its mesh's tree, in rows past the memory that the CPU writes.
// The GPU fills it from the host's vertices, and fits the boxes again from the leaves up.
//
// Lamps are in a tree of their own, down which a hit takes one path by chance, so its work grows with
// the logarithm of their number. Emitters are picked by power: first an instance, then a triangle.
package trace
