package graph

// MaxFileBytes bounds a graph's file. It holds thousands of nodes, and the decoder compares each with all.
const MaxFileBytes = 256 << 10

// maxNodes bounds the nodes that a hook reaches, with subgraphs expanded: a few files that each use the next twice have millions.
const maxNodes = 4096

// maxStops bounds a ramp, whose code is one expression.
const maxStops = 32
