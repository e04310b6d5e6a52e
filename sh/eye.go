package sh

import "github.com/go-gl/mathgl/mgl32"

// Eye is a camera that cascades of probes follow.
type Eye struct {
	// ID names it from one frame to the next.
	ID       uint64
	Position mgl32.Vec3
}
