package cluster

// Config shapes the grid. The zero value suits most scenes.
type Config struct {
	// MinTilePixels is the least width and height of a tile. Tiles grow beyond it so that no side of
	// a view has more than 64: at 1920x1080 they are 32 pixels. Default: 16.
	MinTilePixels int
	// Slices is the number of depth slices: a multiple of 4, up to 128. Default: 64.
	Slices int
	// MaxListBytes bounds the memory of each view's lists. A frame that needs more is slower, never
	// wrong. Default: as much as the device can bind.
	MaxListBytes int
}
