// Package trace is a ray tracer for triangle scenes, with light sampling. It runs on the CPU, and in a compute shader
// that reads the same data. It is pure Go.
//
// You edit a [Scene], and commit it to an immutable [Snapshot]. A snapshot's data is one array of 16-byte cells.
// Snapshots share the pages that an edit did not touch, so taking one is cheap, and comparing two shows what to upload.
//
// The BVHs are compressed wide ones, with eight children in a node of 80 bytes (Ylitie, Karras and Laine 2017). A ray
// traverses up to four:
//
//	merged   the triangles of static instances, in world space, because overlapping meshes, such as a
//	         building's, make a poor BVH of instances
//	still    static instances that are emissive, or that share a mesh and are too small or too many to copy
//	resting  instances that were added or moved since those two were built
//	recent   instances that were added or moved in the last few commits
//
// An instance that moves or is removed is blanked out of its old tree, so most commits refit or rebuild only the last and
// smallest one. All are rebuilt once a quarter of the static instances have changed.
//
// A large build runs in the background, on a copy of the builder that shares its pages. Meanwhile the original keeps
// updating lights and moving instances. The copy applies all the edits that it missed when it takes over.
//
// A skinned or morphed instance has its own copy of its mesh's BVH, stored after the data that the CPU writes. The GPU
// fills it from your vertex buffers, and refits its boxes from the leaves up.
//
// Local lights are in a light tree. Each hit descends one random path through it, so the cost is logarithmic in their
// number. Emissive surfaces are sampled by power: first an instance, then a triangle.
package trace
