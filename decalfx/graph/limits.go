package graph

// MaxFileBytes is the size of the largest graph file. That is room for thousands of nodes, and parsing time is
// quadratic in their number.
const MaxFileBytes = 256 << 10

// maxNodes bounds the nodes that a hook reaches, with subgraphs expanded: a few files that each use the next twice have millions.
const maxNodes = 4096

// maxStops bounds a ramp, whose code is one expression.
const maxStops = 32
