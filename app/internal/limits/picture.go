package limits

// The limits on what is rendered.
const (
	// PictureSide and PicturePixels bound a picture. Its targets take about 50 bytes a pixel.
	PictureSide   = 16384
	PicturePixels = 8192 * 8192

	// Samples bounds the samples a pixel. More no longer change a 32-bit mean of half floats.
	Samples = 4096
)
