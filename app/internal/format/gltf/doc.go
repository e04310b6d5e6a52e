// Package gltf turns a glTF 2.0 file into an [asset.Model].
//
// The JSON is decoded whole. The default scene's nodes then pull in what they use: each mesh,
// material, skin, accessor, buffer and image is checked and converted when first asked for, and
// shared after that. The animations of those nodes follow. What the scene does not use is never read.
// Images are only measured on the way, and decoded at the end, in parallel.
//
// Every index, offset and count is checked before it is used, and all that is unpacked from buffers
// is charged to one budget that grows with the size of the files (see package limits). So time and
// memory are linear in the input, however its accessors overlap.
//
// Damage that would change the scene is an error. Flaws that exporters commonly leave are mended:
// normals of no length, factors out of range, a last triangle that lacks a corner, skin weights that
// do not add up to 1.
//
// Three things do not map one to one. A primitive keeps only the vertices that it uses, since some
// exporters give hundreds of primitives one vertex array. A node whose matrix shears becomes two
// nodes whose product is that matrix. A level of MSFT_lod becomes one list of parts, however many
// nodes it has.
//
// The decoder of github.com/qmuntal/gltf is not used, as it allocates what a file claims and refuses
// ordinary URIs. Its document types are, except where they would hide a mistake.
package gltf
