// Package graph compiles node graphs to effects, so that artists can make effects without code. It is pure Go.
//
// A graph is a TOML file with a table for each node. An input is a number, a list of numbers, a colour, or a wire from
// another node:
//
//	version = 1
//
//	[node.decal]
//	kind = "decal"
//
//	[node.hole]
//	kind = "greater"
//	in.a = "decal.mask"
//	in.b = 0.5
//
//	[node.result]
//	kind = "surface"
//	in.cut = "hole"
//
// Compiling starts at each hook's node and follows the wires backwards, so a node that feeds no hook costs nothing and
// cannot cause an error. Each node becomes one line of WGSL, which lets a compiler error be traced to its node.
// Subgraphs are inlined. [Kinds] lists the kinds of node.
package graph
