// Package imagefile reads and writes images of linear light: Radiance's .hdr (Ward 1991, "Real
// Pixels"), which keeps 8 bits a channel under a shared exponent, and .pfm, which keeps every bit.
// It also decodes the PNG, JPEG, WebP and KTX2 images of materials.
package imagefile

import (
	"fmt"

	"github.com/sconce3d/sconce/app/asset"
)

func checkSize(image asset.Radiance) error {
	if image.Width < 1 || image.Height < 1 || len(image.Pixels)%image.Width != 0 || len(image.Pixels)/image.Width != image.Height {
		return fmt.Errorf("an image of %dx%d cannot have %d pixels", image.Width, image.Height, len(image.Pixels))
	}
	return nil
}
