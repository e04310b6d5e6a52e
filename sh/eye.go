package sh

import "github.com/go-gl/mathgl/mgl32"

// Eye is a camera that cascades of probes follow.
type Eye struct {
	// ID identifies the camera across frames.
	ID       uint64
	Position mgl32.Vec3
}
