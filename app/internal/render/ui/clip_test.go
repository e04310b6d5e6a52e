package ui

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
)

func TestAClipHidesWhatIsOutsideAndChangesNothingElse(t *testing.T) {
	r, random := newRig(t), rand.New(rand.NewPCG(5, 6))
	round, picture := rect(3.3, 2.1, 40, 30, mgl32.Vec4{0.2, 0.1, 0, 1}), rect(20, 20, 40, 40, white)
	round.Radius, picture.Border = 9, [4]float32{2, 2, 2, 2}
	picture.Image = painted(8, 8, func(x, y int) color.NRGBA { return color.NRGBA{uint8(30 * x), uint8(30 * y), 0, 255} })
	elements := []Element{round, picture, text(2, 2, "Clip\nthis", 22)}
	for range 4 {
		scale := 1 + random.Float32()
		corner := func(from float32) mgl32.Vec2 {
			return mgl32.Vec2{from + 20*random.Float32(), from + 20*random.Float32()}
		}
		clip, inside := Clip{}, image.Rect(0, 0, side, side)
		for range 2 {
			from, to := corner(0), corner(25)
			pixel := func(points float32) int { return int(math.Round(float64(points * scale))) }
			clip, inside = clip.Within(from, to), inside.Intersect(image.Rect(pixel(from[0]), pixel(from[1]), pixel(to[0]), pixel(to[1])))
		}
		whole, calls := r.paint(scale, elements...), r.cost.DrawCalls
		var clipped []Element
		for _, e := range elements {
			e.Clip = clip
			clipped = append(clipped, e)
		}
		got := r.paint(scale, clipped...)
		assert.LessOrEqual(t, r.cost.DrawCalls, calls)
		for at := range side * side {
			var want color.RGBA
			if image.Pt(at%side, at/side).In(inside) {
				want = whole.RGBAAt(at%side, at/side)
			}
			requirePixel(t, got, at%side, at/side, float64(want.R), float64(want.G), float64(want.B))
		}
	}
	round.Clip = Clip{}.Within(mgl32.Vec2{9, 9}, mgl32.Vec2{9, 9})
	r.paint(1, round)
	assert.Zero(t, r.cost, "an empty clip shows nothing")
}

func TestNineSlicesKeepTheirBorders(t *testing.T) {
	third := func(at, near, far int) int {
		if at < near {
			return 0
		} else if at < far {
			return 1
		}
		return 2
	}
	frame := painted(64, 64, func(x, y int) color.NRGBA {
		return color.NRGBA{uint8(100 * third(x, 4, 56)), uint8(100 * third(y, 12, 48)), 255, 255}
	})
	r := newRig(t)
	for _, c := range []struct{ size, scale, borderScale, pixelsATexel float32 }{
		{90, 1, 1, 1}, {45, 2, 1, 2}, {90, 1, 0.5, 0.5}, {32, 1, 1, 1}, {14, 1, 1, 0.5},
	} {
		e := rect(0, 0, c.size, c.size, white)
		e.Image, e.Border, e.BorderScale = frame, [4]float32{4, 12, 8, 16}, c.borderScale
		got, size := r.paint(c.scale, e), int(c.size*c.scale)
		pixels := func(texels float32) int { return int(texels * c.pixelsATexel) }
		for at := range size * size {
			x, y := at%size, at/size
			requirePixel(t, got, x, y, float64(100*third(x, pixels(4), size-pixels(8))), float64(100*third(y, pixels(12), size-pixels(16))), 255)
		}
		requirePixel(t, got, size, size-1, 0, 0, 0)
	}
}
