package limits

// The limits on a Radiance .hdr file.
const (
	// HDRPixels bounds its size, at twelve bytes a pixel: a panorama 16384 wide takes 1.5 GiB.
	HDRPixels = 1 << 27

	// HDRSide bounds its width and height. A line is allocated before it is read.
	HDRSide = 65536

	// HDRHeaderBytes bounds its header, which is text with no length of its own. Each program that
	// has touched a file may add a few lines.
	HDRHeaderBytes = 1 << 20
)

// JPEGScans bounds the scans of a progressive JPEG image. A scan of a few bytes is a pass over every
// pixel. Encoders write about ten.
const JPEGScans = 100
