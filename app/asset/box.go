package asset

import "github.com/sconce3d/sconce/gpu/aabb"

// Box is a box whose edges follow the axes.
type Box = aabb.Box
