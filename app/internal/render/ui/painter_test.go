package ui

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
)

func TestQuadLayout(t *testing.T) { wgsltest.SameLayout[quad](t, source(), "Quad") }

// covered counts samples of a pixel that lie in a rounded rectangle.
func covered(e Element, scale float32, x, y int) float64 {
	const samples = 32
	radius := min(e.Radius, e.Size[0]/2, e.Size[1]/2)
	inside := 0
	for i := range samples * samples {
		p := mgl32.Vec2{float32(x) + (float32(i%samples)+0.5)/samples, float32(y) + (float32(i/samples)+0.5)/samples}.Mul(1 / scale).Sub(e.Position)
		nearest := mgl32.Vec2{mgl32.Clamp(p[0], radius, e.Size[0]-radius), mgl32.Clamp(p[1], radius, e.Size[1]-radius)}
		if d := p.Sub(nearest); d.Dot(d) <= radius*radius {
			inside++
		}
	}
	return float64(inside) / (samples * samples)
}

func TestRectanglesCoverTheirArea(t *testing.T) {
	r, random := newRig(t), rand.New(rand.NewPCG(1, 2))
	for i := range 8 {
		scale := 1 + random.Float32()
		e := rect(random.Float32()*30-10, random.Float32()*30-10, 11+random.Float32()*60, 11+random.Float32()*60, white)
		tolerance := 0.035 // of the reference's samples
		if i%2 == 1 {
			e.Radius, tolerance = 2+random.Float32()*30, 0.08 // distance stands in for area
		}
		got := r.paint(scale, e)
		for at := range side * side {
			require.InDelta(t, covered(e, scale, at%side, at/side), float64(got.Pix[4*at])/255, tolerance, "%v at %d,%d", e, at%side, at/side)
		}
	}
}

func TestThinLineKeepsItsWeight(t *testing.T) {
	got := newRig(t).paint(1, rect(10.9, 0, 0.25, 20, white))
	requirePixel(t, got, 10, 5, 25.5, 25.5, 25.5)
	requirePixel(t, got, 11, 5, 38.25, 38.25, 38.25)
}

func TestLaterElementsBlendOverEarlier(t *testing.T) {
	r := newRig(t)
	got := r.paint(1, rect(0, 0, 60, 60, mgl32.Vec4{0.5, 0.002, 0, 1}), text(2, 2, "█", 40), rect(10, 10, 80, 80, mgl32.Vec4{0, 0, 0.2, 0.25}))
	requirePixel(t, got, 55, 5, encoded(0.5), encoded(0.002), 0)
	requirePixel(t, got, 55, 55, 0.75*encoded(0.5), 0.75*encoded(0.002), 0.25*encoded(0.2))
	requirePixel(t, got, 15, 25, 0.75*255, 0.75*255, 0.75*255+0.25*encoded(0.2))
	assert.EqualValues(t, 255, got.RGBAAt(80, 80).A)
	assert.Equal(t, 1, r.cost.DrawCalls)
}

func painted(width, height int, at func(x, y int) color.NRGBA) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		picture.SetNRGBA(i%width, i/width, at(i%width, i/width))
	}
	return picture
}

func TestImageAtItsOwnSizeIsCopied(t *testing.T) {
	whole := painted(40, 30, func(x, y int) color.NRGBA { return color.NRGBA{uint8(6 * x), uint8(8 * y), uint8(x * y), 255} })
	part := whole.SubImage(image.Rect(3, 5, 36, 26)).(*image.NRGBA)
	got := newRig(t).paint(1, Element{Position: mgl32.Vec2{-2, 7}, Color: white, Image: part})
	for y := range side {
		for x := range side {
			want := part.NRGBAAt(x+5, y-2)
			requirePixel(t, got, x, y, float64(want.R), float64(want.G), float64(want.B))
		}
	}
}

func TestImagesAreFilteredAndTinted(t *testing.T) {
	// One column in four is white, and the rest hide green under no alpha.
	stripes := func(x, _ int) color.NRGBA {
		if x%4 == 0 {
			return color.NRGBA{255, 255, 255, 255}
		}
		return color.NRGBA{G: 255}
	}
	small, wide := rect(0, 0, 8, 8, mgl32.Vec4{1, 0, 0.5, 1}), rect(0, 20, 96, 8, white)
	small.Image, wide.Image = painted(64, 64, stripes), painted(20480, 1, stripes)
	got := newRig(t).paint(1, small, wide)
	requirePixel(t, got, 4, 4, 255.0/4, 0, encoded(0.5)/4)
	requirePixel(t, got, 40, 24, 255.0/4, 255.0/4, 255.0/4)
}

func TestTargetShowsItsViewOrBlack(t *testing.T) {
	r, target := newRig(t), &asset.Target{Width: 8, Height: 4}
	elements := []Element{rect(0, 0, side, side, white), {Color: white, Target: target}}
	requirePixel(t, r.paint(2, elements...), 15, 7, 0, 0, 0)
	for _, red := range []byte{200, 90} {
		r.views[target] = r.filled(gputest.Scope(t), 8, 4, wgpu.TextureFormatRGBA8UnormSrgb, red, 100, 7, 0).View
		got := r.paint(2, elements...)
		requirePixel(t, got, 15, 7, float64(red), 100, 7)
		requirePixel(t, got, 16, 7, 255, 255, 255)
	}
}

func TestImageIsUploadedOnceAndDroppedWhenUnused(t *testing.T) {
	r, e := newRig(t), Element{Color: white, Image: image.NewNRGBA(image.Rect(0, 0, 4, 4))}
	r.paint(1, e)
	assert.Equal(t, 4*(16+4+1)+quadBytes, r.cost.BytesUploaded)
	r.paint(1, e)
	assert.Equal(t, quadBytes, r.cost.BytesUploaded)
	for range keepFrames {
		r.EndFrame()
	}
	assert.Empty(t, r.pictures)
}

func TestCallsInOneEncoderAreEachRight(t *testing.T) {
	lists := [][]Element{{text(3, 3, "one", 20)}, {rect(5, 5, 30, 30, white)}, {text(0, 9, "the third,\nand longest", 14)}, nil}
	r := newRig(t)
	for range 2 { // the buffer grows in the first frame only
		for i, got := range r.frame(1, lists...) {
			assert.Equal(t, newRig(t).paint(1, lists[i]...).Pix, got.Pix)
		}
	}
}

func TestBadValuesSpoilOnlyThemselves(t *testing.T) {
	r := newRig(t)
	good := []Element{rect(0, 0, side, side/2, mgl32.Vec4{0.1, 0.2, 0.3, 1}), text(4, 4, "fine", 20)}
	want := r.paint(2, good...)
	picture := painted(2, 2, func(int, int) color.NRGBA { return color.NRGBA{255, 0, 0, 255} })
	for _, bad := range []float32{float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1)), math.MaxFloat32, -math.MaxFloat32, 1e12, 1e-40, -1, 0} {
		for _, e := range []Element{{}, text(0, 0, "bad\xff\x00世", 0), {Image: picture}, {Image: picture, Border: [4]float32{1, 0, 1, 3}}, {Image: &image.NRGBA{}}} {
			for field := range 12 {
				e.Position, e.Size, e.Color, e.Radius, e.TextSize = mgl32.Vec2{5, 5}, mgl32.Vec2{20, 20}, white, 3, 12
				e := e
				e.Clip = e.Clip.Within(mgl32.Vec2{}, mgl32.Vec2{side, side})
				*[]*float32{&e.Position[0], &e.Position[1], &e.Size[0], &e.Size[1], &e.Color[0], &e.Color[3], &e.Radius, &e.TextSize,
					&e.Border[0], &e.BorderScale, &e.Clip.from[0], &e.Clip.to[1]}[field] = bad
				require.Equal(t, want.Pix, r.paint(2, e, good[0], good[1]).Pix, "%+v", e)
			}
		}
		r.paint(bad, good...)
	}
	requirePixel(t, r.paint(1, rect(-1e30, 10, 3e30, 1e38, white)), 50, 10, 255, 255, 255)
}
