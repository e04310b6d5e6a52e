package decalfx_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/image/draw"

	"github.com/sconce3d/sconce/decalfx"
)

func noise(width, height int) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(3, 5, 3+width, 5+height))
	_, _ = rand.NewChaCha8([32]byte{}).Read(picture.Pix)
	return picture
}

func TestSmallPicturesAreEnlargedBilinearly(t *testing.T) {
	encode := func(v float64) float64 {
		if v <= 0.0031308 {
			return 12.92 * v
		}
		return 1.055*math.Pow(v, 1/2.4) - 0.055
	}
	for _, size := range []image.Point{{0, 0}, {1, 1}, {16, 16}, {3, 200}} {
		picture := noise(size.X, size.Y)
		levels := decalfx.NewDataImage(picture).Levels()
		require.Len(t, levels, 11)
		for level, texels := range levels {
			side := decalfx.ImageSize >> level
			require.Len(t, texels, 4*side*side)
			if side < max(size.X, size.Y) {
				continue
			}
			want := image.NewRGBA64(image.Rect(0, 0, side, side))
			draw.BiLinear.Scale(want, want.Rect, picture, picture.Rect, draw.Src, nil)
			var worst float64
			for i := 0; i < len(texels); i += 7 { // which meets every channel
				v := float64(int(want.Pix[2*i])<<8|int(want.Pix[2*i+1])) / 0xffff
				if i%4 < 3 {
					v = encode(v)
				}
				worst = max(worst, math.Abs(255*v-float64(texels[i])))
			}
			require.Less(t, worst, 0.7, "level %d of %v", level, size)
		}
	}
}

func BenchmarkNewImage(b *testing.B) {
	for _, side := range []int{16, 256, 1024} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			picture := noise(side, side)
			b.ReportAllocs()
			for b.Loop() {
				decalfx.NewImage(picture)
			}
		})
	}
}
