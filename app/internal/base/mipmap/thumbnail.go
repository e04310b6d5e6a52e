package mipmap

import (
	"image"
	"math/rand/v2"

	"github.com/sconce3d/sconce/gpu/yield"
)

// Thumbnail returns a copy of an image with at most some texels a side, which passes any alpha test over
// the same share of its area. Each texel has the alpha of one of those that it stands for, picked at
// random, and the mean colour of those whose alpha is like it.
func Thumbnail(img *image.NRGBA, side int, srgb bool) *image.NRGBA {
	const alike = 32
	full, t, random := img.Rect.Size(), transferOf(srgb), rand.New(rand.NewPCG(0, 0))
	size := image.Pt(min(full.X, side), min(full.Y, side))
	small := image.NewNRGBA(image.Rectangle{Max: size})
	for i := range size.X * size.Y {
		yield.Every(i)
		x, y := i%size.X, i/size.X
		area := image.Rect(x*full.X/size.X, y*full.Y/size.Y, (x+1)*full.X/size.X, (y+1)*full.Y/size.Y)
		alpha := img.Pix[(area.Min.Y+random.IntN(area.Dy()))*img.Stride+4*(area.Min.X+random.IntN(area.Dx()))+3]
		var color mean
		for row := area.Min.Y; row < area.Max.Y; row++ {
			for p := img.Pix[row*img.Stride:][4*area.Min.X : 4*area.Max.X]; len(p) >= 4; p = p[4:] {
				if max(p[3], alpha)-min(p[3], alpha) < alike {
					color = color.plus(t, p, 1)
				}
			}
		}
		color.store(t, small.Pix[4*i:])
		small.Pix[4*i+3] = alpha
	}
	return small
}
