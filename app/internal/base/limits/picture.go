package limits

import "fmt"

// The limits on what is rendered.
const (
	// PictureSide and PicturePixels bound a picture. Its targets take about 50 bytes a pixel.
	PictureSide   = 16384
	PicturePixels = 8192 * 8192

	// Samples bounds the samples a pixel. More no longer change a 32-bit mean of half floats.
	Samples = 4096

	// Frames bounds the frames that one command renders: nine hours of film.
	Frames = 1_000_000

	// FastestFPS bounds their rate, as the simulated clock tells moments 10 microseconds apart.
	FastestFPS = 10000
)

// CheckPicture reports a size that no picture may have.
func CheckPicture(width, height int) error {
	switch {
	case min(width, height) < 1:
		return fmt.Errorf("%dx%d has no pixels", width, height)
	case max(width, height) > PictureSide || width*height > PicturePixels:
		return fmt.Errorf("%dx%d is past the limit of %d pixels a side and %d in all", width, height, PictureSide, PicturePixels)
	}
	return nil
}

// CheckSamples reports a number of samples that no picture may have.
func CheckSamples(samples int) error {
	if samples < 1 || samples > Samples {
		return fmt.Errorf("%d is not from 1 to the limit of %d", samples, Samples)
	}
	return nil
}
