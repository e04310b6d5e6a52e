// Package graph compiles node graphs to effects, so that artists make those without code. It is pure Go.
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
// Compiling starts at each hook's node and follows the wires back, so a node that leads to no hook costs nothing and
// cannot fail. Each node that is reached becomes one line of WGSL, which is how a compiler's error finds its node.
// Subgraphs are expanded in place. [Kinds] lists the nodes.
package graph
