// Package meshopt decodes the buffer views of KHR_meshopt_compression, and of EXT_meshopt_compression,
// whose streams are a subset of those. It follows the appendices of the first's specification.
//
// Attributes come in blocks of up to 256 elements. A block has a plane for each byte of an element,
// which holds that byte's change from each element to the next, in groups of 16 that take 0 to 8 bits
// a value. A filter may then turn the elements into unit vectors, rotations, floats or colours.
// Triangles take about a byte each, by naming a recent edge and a new or recent vertex. Other indices
// are differences of varying length.
//
// The format is made for SIMD instructions. Here a 64-bit word stands in for a vector of eight bytes.
// Nothing is allocated, and time is linear in the size of the output.
package meshopt
