// Package draco decodes meshes in version 2.2 of the Draco bitstream, which KHR_draco_mesh_compression
// holds. It follows that bitstream's specification. Point clouds are read if they are sequential; those
// in a k-d tree have no specification, and are refused.
//
// A stream has connectivity and then attributes. Connectivity is a plain list of indices, or Edgebreaker's
// symbol for each triangle, from which a corner table is grown backwards (Isenburg and Snoeyink, "Spirale
// Reversi", 2001). An attribute may have seams, which cut that table into one of its own. Its values are
// integers, stored in the order in which a traversal of its table meets the vertices. Each is a
// correction, coded with rANS, to a prediction from those before it.
//
// Three things are numbered. A vertex belongs to a corner table, and a value to an attribute. A point is
// what a GPU calls a vertex: corners share one if they share all their values. Points have the numbers
// that the reference decoder gives them, since a glTF file may keep morph targets outside the stream.
//
// A few bytes can stand for any number of triangles, so the caller is asked before each allocation.
// Time is about linear in what it grants.
package draco
