package render_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/asset"
)

// maskOf returns a white image, 128 texels a side.
func maskOf(alpha func(x, y int) uint8) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, 128, 128))
	for i := range 128 * 128 {
		img.SetNRGBA(i%128, i/128, color.NRGBA{255, 255, 255, alpha(i%128, i/128)})
	}
	return img
}

var (
	// A quarter of fence is solid. Interpolated, each bar's two edges go from 0 to 1 over a texel.
	fence = maskOf(func(x, _ int) uint8 { return uint8(255 * (x % 16 / 12)) })
	// The alpha of ramps is spread evenly from 0 to 1.
	ramps = maskOf(func(x, y int) uint8 { return uint8(4*max((x+y)%128, 127-(x+y)%128) - 254) })
)

// cutOut returns a material that repeats a mask.
func cutOut(m *asset.Material, mask *image.NRGBA, repeats float32) *asset.Material {
	tiled := mgl32.Scale2D(repeats, repeats)
	m.AlphaMode, m.BaseColorMap = asset.Mask, asset.Map{Image: mask, Transform: &tiled}
	return m
}

// spread returns the mean and the standard deviation of red, over the columns from one on.
func (p picture) spread(from int) (mean, deviation float64) {
	var sum, squares, count float64
	for i, pixel := range p.Pixels {
		if v := float64(pixel[0]); i%p.Width >= from {
			sum, squares, count = sum+v, squares+v*v, count+1
		}
	}
	return sum / count, math.Sqrt(max(squares/count-sum*sum/(count*count), 0))
}

func TestMasksKeepTheirCoverage(t *testing.T) {
	for name, c := range map[string]struct {
		mask                   *image.NRGBA
		cutoff, factor, vertex float32
		sampler                asset.Sampler
		want                   float64
	}{
		"fence":             {fence, 0.5, 1, 1, asset.Sampler{}, 0.25},
		"fence, low cutoff": {fence, 0.1, 1, 1, asset.Sampler{}, 4.8 / 16},
		"fence, nearest":    {fence, 0.1, 1, 1, asset.Sampler{NearestMag: true, NearestMin: true, NearestMip: true}, 0.25},
		"no cutoff":         {fence, 0, 1, 1, asset.Sampler{}, 1},
		"ramps":             {ramps, 0.8, 1, 1, asset.Sampler{}, 0.2},
		"ramps, factor":     {ramps, 0.2, 0.5, 1, asset.Sampler{}, 0.6},
		"ramps, too faint":  {ramps, 0.5, 0.4, 1, asset.Sampler{}, 0},
		"ramps, vertex":     {ramps, 0.2, 1, 0.5, asset.Sampler{}, 0.6},
		"ramps, no mipmaps": {ramps, 0.8, 1, 1, asset.Sampler{NoMipmaps: true}, 0.2},
	} {
		mesh := asset.Quad()
		mesh.Colors = slices.Repeat([]mgl32.Vec4{{1, 1, 1, c.vertex}}, 4)
		for _, repeats := range []float32{0.5, 1, 2.5, 13, 301} {
			m := cutOut(unlit(white), c.mask, repeats)
			m.AlphaCutoff, m.BaseColor[3], m.BaseColorMap.Sampler = c.cutoff, c.factor, c.sampler
			// Each row is whole repeats of the mask.
			m.BaseColorMap.Transform[0] = float32(math.Ceil(float64(repeats)))
			got, _ := develop(t, headOn(47).draw(mesh, m, wall), 4).spread(0)
			assert.InDelta(t, c.want, got, 0.015, "%s, %v times", name, repeats)
		}
	}
}

func TestMasksBehindMasksHideMore(t *testing.T) {
	f := headOn(48)
	for i := range 3 {
		f.draw(asset.Quad(), cutOut(unlit(white), fence, 20), asset.At(0.13*float32(i), 0.29*float32(i), -float32(i)).Scaled(4, 4, 1))
	}
	got, _ := develop(t, f, 8).spread(0)
	assert.InDelta(t, 1-0.75*0.75*0.75, got, 0.03)
}

func TestSpecksKeepTheirCoverage(t *testing.T) {
	// Each is smaller than a pixel, and they tile the view.
	const across = 41
	f, mesh, m := headOn(32), asset.Quad(), cutOut(unlit(white), fence, 1)
	for i := range across * across {
		f.draw(mesh, m, asset.At((2*float32(i%across)+1)/across-1, (2*float32(i/across)+1)/across-1, 0).Scaled(2.0/across, 2.0/across, 1))
	}
	got, _ := develop(t, f, 1).spread(0)
	assert.InDelta(t, 0.25, got, 0.04)
}

func TestMasksKeepTheirShadows(t *testing.T) {
	for _, mode := range []asset.AlphaMode{asset.Mask, asset.Blend} {
		for _, repeats := range []float32{3, 23, 411} {
			m := cutOut(matte(white), ramps, repeats)
			m.AlphaMode, m.AlphaCutoff = mode, 0.7
			f := headOn(64).draw(asset.Quad(), matte(white), wall).draw(asset.Quad(), m, asset.At(3, 0, 3).Scaled(3, 3, 1)).shine(slantingSun, fromTheRight)
			got, _ := develop(t, f, 1).spread(0)
			assert.InDelta(t, 0.7, got, 0.03, "mode %d, %v times", mode, repeats)
		}
	}
}

func TestDistantMasksAreEvenAndSteady(t *testing.T) {
	for _, repeats := range []float32{6.1, 17, 200} {
		f := headOn(taaSide).draw(asset.Quad(), cutOut(unlit(white), fence, 2*repeats), wall.Scaled(4, 4, 1))
		check := func(how string, p picture, most float64) {
			mean, deviation := p.spread(8)
			assert.InDelta(t, 0.25, mean, 0.02, "%s, %v times", how, repeats)
			// One sample deviates by 0.43, and the mean of 16 random ones by 0.11.
			assert.Less(t, deviation, most, "%s, %v times", how, repeats)
		}
		check("still", develop(t, f, 16), 0.03)
		before := play(t, temporal(f), 48, nil)
		check("at rest", before, 0.045)
		after, change := play(t, f, 5, nil), 0.0
		for i := range after.Pixels {
			change += math.Abs(float64(after.Pixels[i][0]-before.Pixels[i][0])) / float64(len(after.Pixels))
		}
		assert.Less(t, change, 0.02, "%v times", repeats)
		check("moving", play(t, f, 24, func(int) { f.Views[0].Transform.Position[0] -= 0.37 * 2 / taaSide }), 0.11)
	}
}

func TestClearTexelsLeaveNoFringe(t *testing.T) {
	yellow, random := mgl32.Vec3{1, 1, 0}, rand.New(rand.NewPCG(1, 2))
	// Mostly clear, at an odd size, and lying in a larger image.
	holes := image.NewNRGBA(image.Rect(0, 0, 50, 50)).SubImage(image.Rect(3, 5, 48, 38)).(*image.NRGBA)
	for range 12 {
		x, y := 3+random.IntN(45), 5+random.IntN(33)
		for i := range 9 {
			holes.SetNRGBA(x+i%3, y+i/3, color.NRGBA{255, 255, 0, 255})
		}
	}
	for _, mode := range []asset.AlphaMode{asset.Mask, asset.Blend} {
		for _, repeats := range []mgl32.Vec2{{0.4, 0.4}, {1.3, 1.3}, {5, 0.5}, {9, 9}} {
			m := cutOut(unlit(white), holes, 1)
			m.AlphaMode, m.AlphaCutoff, *m.BaseColorMap.Transform = mode, 0.2, mgl32.Scale2D(repeats.Elem())
			f := headOn(32).draw(asset.Quad(), unlit(yellow), asset.At(0, 0, -1).Scaled(2, 2, 2)).draw(asset.Quad(), m, wall)
			for _, pixel := range develop(t, f, 1).Pixels {
				near(t, yellow, pixel, 0.01, mode, repeats)
			}
		}
	}
}
