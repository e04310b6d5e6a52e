package decalfxgpu

const (
	// patience is how many frames an unused pipeline or slice is kept, so that turning the head or a
	// blinking projector does not make it anew each time.
	patience = 300
	// tile is the side of a workgroup, in pixels.
	tile = 8
)
