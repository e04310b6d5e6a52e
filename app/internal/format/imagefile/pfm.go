package imagefile

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"

	"github.com/sconce3d/sconce/app/asset"
)

// WritePFM writes a portable float map: little-endian, from the bottom row up, every value as it is.
func WritePFM(w io.Writer, image asset.Radiance) error {
	if err := checkSize(image); err != nil {
		return err
	}
	out := fmt.Appendf(nil, "PF\n%d %d\n-1.0\n", image.Width, image.Height) // the sign gives the byte order
	for y := image.Height - 1; y >= 0; y-- {
		for _, pixel := range image.Pixels[y*image.Width:][:image.Width] {
			for _, value := range pixel {
				out = binary.LittleEndian.AppendUint32(out, math.Float32bits(value))
			}
		}
		if _, err := w.Write(out); err != nil {
			return err
		}
		out = out[:0]
	}
	return nil
}
