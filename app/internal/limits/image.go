package limits

// The limits on a Radiance .hdr file.
const (
	// HDRPixels bounds its size, at twelve bytes a pixel: a panorama 16384 wide takes 1.5 GiB.
	HDRPixels = 1 << 27

	// HDRHeaderBytes bounds its header, which is text with no length of its own. Each program that
	// has touched a file may add a few lines.
	HDRHeaderBytes = 1 << 20
)
