package rays

import (
	"image"

	"github.com/sconce3d/sconce/app/internal/base/mipmap"
	"github.com/sconce3d/sconce/app/internal/base/shared"
	"github.com/sconce3d/sconce/sh/trace"
)

// maskSide is the most texels along a side that the tracer keeps of a mask. It would shrink a larger one to
// its mean alpha, of which the alpha test leaves too little or too much.
const maskSide = 256

// masks holds small copies of masks, which keep their coverage.
type masks struct {
	copies shared.Table[*image.NRGBA, *image.NRGBA]
}

// shrink gives a material the copy of its mask, if it needs one. It returns what to drop with the material.
func (s *masks) shrink(m *trace.Material) (original *image.NRGBA) {
	if original = m.ColorMap.Image; original == nil || m.AlphaCutoff <= 0 {
		return nil
	}
	m.ColorMap.Image, _ = s.copies.Acquire(original, func() (*image.NRGBA, error) {
		if max(original.Rect.Dx(), original.Rect.Dy()) <= maskSide || original.Opaque() {
			return original, nil
		}
		return mipmap.Thumbnail(original, maskSide, true), nil
	})
	return original
}

func (s *masks) drop(original *image.NRGBA) {
	if original != nil {
		s.copies.Drop(original, func(*image.NRGBA) {})
	}
}
