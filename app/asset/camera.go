package asset

// Camera is a lens. Its width follows from the picture's shape, so nothing is ever stretched.
type Camera struct {
	Name string
	// FovY is a perspective camera's vertical field of view in radians. With 0 the camera is orthographic.
	FovY float32
	// HalfHeight is half of what an orthographic camera sees from bottom to top, in metres.
	HalfHeight float32
	// Near and Far bound the distances seen. A perspective camera whose Far is 0 has no far limit.
	Near, Far float32
}
