package imagefile

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // registers the format
	_ "image/png"  // registers the format

	_ "golang.org/x/image/webp" // registers the format

	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/format/ktx2"
	"github.com/sconce3d/sconce/gpu/yield"
)

// Measure returns the number of pixels that a PNG, JPEG, WebP or KTX2 image claims, if it is within the limits.
// For a sound image that cannot be decoded, the error is [ErrUnsupported].
func Measure(encoded []byte) (pixels int64, err error) {
	if ktx2.Is(encoded) {
		return measureKTX2(encoded)
	}
	header, format, err := image.DecodeConfig(bytes.NewReader(encoded))
	if kind := unsupportedKind(encoded, format, err); kind != "" {
		return 0, fmt.Errorf("%w: %s", ErrUnsupported, kind)
	}
	if canvas := webPCanvas(encoded); max(canvas.Width, canvas.Height) > limits.ImageSide {
		header, err = canvas, nil // the decoder calls a huge one invalid, and gives no size
	}
	switch {
	case errors.Is(err, image.ErrFormat):
		return 0, errors.New("not a PNG, JPEG, WebP or KTX2 image")
	case err != nil:
		return 0, fmt.Errorf("the image cannot be decoded: %w", err)
	case header.Width < 1 || header.Height < 1:
		return 0, errors.New("the image has no pixels")
	case header.Width > limits.ImageSide || header.Height > limits.ImageSide:
		return 0, fmt.Errorf("the image is %dx%d, past the limit of %d pixels a side", header.Width, header.Height, limits.ImageSide)
	case format == "jpeg" && outlineJPEG(encoded).scans > limits.JPEGScans:
		return 0, fmt.Errorf("the JPEG image has more than the limit of %d scans", limits.JPEGScans)
	}
	return int64(header.Width * header.Height), nil
}

// webPCanvas returns the size in the header of an extended WebP image, and nothing for any other.
func webPCanvas(encoded []byte) image.Config {
	if len(encoded) < 30 || string(encoded[8:16]) != "WEBPVP8X" {
		return image.Config{}
	}
	side := func(b []byte) int { return 1 + int(b[0]) + int(b[1])<<8 + int(b[2])<<16 }
	return image.Config{Width: side(encoded[24:]), Height: side(encoded[27:])}
}

// Decode decodes an image that has passed [Measure].
func Decode(encoded []byte) (_ *image.NRGBA, err error) {
	if ktx2.Is(encoded) {
		return decodeKTX2(encoded)
	}
	defer func() {
		// The decoders are not ours, and may run on a goroutine where no caller could recover.
		if cause := recover(); cause != nil {
			err = errors.New("the image is damaged")
		}
	}()
	decoded, format, err := image.Decode(yield.Reader(bytes.NewReader(encoded)))
	if err != nil {
		return nil, fmt.Errorf("the image cannot be decoded: %w", err)
	}
	return toNRGBA(decoded, format), nil
}
