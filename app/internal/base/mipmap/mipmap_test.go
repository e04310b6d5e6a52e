package mipmap

import (
	"bytes"
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func noise(width, height int) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	_, _ = rand.NewChaCha8([32]byte{}).Read(img.Pix)
	return img
}

func TestTheLastLevelIsTheMeanAtAnySize(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {64, 64}, {45, 7}, {1, 30}, {100, 3}} {
		img := noise(size.X, size.Y)
		var want [4]float64
		for i, v := range img.Pix {
			want[i%4] += float64(v) / float64(size.X*size.Y)
		}
		levels := Levels(img, Use{})
		require.Equal(t, img, levels[0])
		assert.InDeltaSlice(t, want[:], levels[len(levels)-1].Pix, 1.5, "%v", size)
	}
}

func TestColoursAreAveragedAsLight(t *testing.T) {
	img := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	for v := range 256 {
		copy(img.Pix, []uint8{uint8(v), 0, 0, 255, uint8(v), 255, 0, 255})
		require.Equal(t, []uint8{uint8(v), 188, 0, 255}, Levels(img, Use{SRGB: true})[1].Pix)
	}
}

func TestClearTexelsTakeTheNearestColour(t *testing.T) {
	img := image.NewNRGBA(image.Rect(0, 0, 16, 1))
	img.SetNRGBA(3, 0, color.NRGBA{R: 255, A: 255})
	img.SetNRGBA(4, 0, color.NRGBA{A: 5})
	img.SetNRGBA(7, 0, color.NRGBA{G: 255, A: 255})
	img.SetNRGBA(15, 0, color.NRGBA{B: 255, A: 255})
	before := bytes.Clone(img.Pix)
	first := Levels(img, Use{SeeThrough: true, RepeatU: true})[0]
	assert.Equal(t, before, img.Pix)
	for x, want := range map[int]color.NRGBA{0: {B: 255}, 2: {R: 255}, 4: {R: 255, A: 5}, 8: {G: 255}, 13: {B: 255}} {
		assert.Equal(t, want, first.NRGBAAt(x, 0), x)
	}
}

func BenchmarkLevelsOfAMask(b *testing.B) {
	img := noise(1024, 1024)
	for i := range 1024 * 1024 {
		x, y := i%64-32, i/1024%64-32
		img.Pix[4*i+3] = uint8(min(max(2*(600-x*x-y*y), 0), 255))
	}
	for b.Loop() {
		Levels(img, Use{SRGB: true, SeeThrough: true, Cutoff: 0.5})
	}
}
