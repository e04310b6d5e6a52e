package cluster

// Config shapes the grid. The zero value suits most scenes.
type Config struct {
	// MinTilePixels is the smallest width and height of a tile. Tiles are made larger if a view would need more than 64
	// across or down: at 1920x1080 they are 32 pixels. Default: 16.
	MinTilePixels int
	// Slices is the number of depth slices: a multiple of 4, up to 128. Default: 64.
	Slices int
	// MaxListBytes bounds the memory of each view's lists. A frame that needs more is slower, never
	// wrong. Default: as much as the device can bind.
	MaxListBytes int
}
