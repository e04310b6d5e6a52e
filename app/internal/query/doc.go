// Package query answers rays, sphere sweeps and overlap tests against posed models, on the CPU.
//
// A query walks down four BVHs: of things, of a thing's copies, of a model's parts, and of a mesh's triangles.
// Boxes are tested in each level's own space. Triangles are tested in the world's, in 64 bits, so a sphere
// stays round under any scale.
//
// All work is put off until a query needs it. A mesh has no tree, and is not skinned, until one reaches its box.
// A large tree starts as a plain grouping of its items in their order, and a good one is built in the background.
// Ties are broken by index, so no answer depends on which of the two gave it.
//
// What moves is refitted, and its tree is built again once its boxes have doubled in area. Things are in a few
// trees of falling size, so adding one rebuilds only the smallest (Bentley and Saxe, 1980).
package query
