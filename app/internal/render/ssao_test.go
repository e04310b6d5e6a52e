package render_test

import (
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/sh"
)

// inEvenLight returns a view of a white floor at y = 0, in a grid that knows of nothing but one radiance
// from all around. So whatever differs from that radiance is the SSAO pass's doing.
func inEvenLight(size image.Point, lens asset.Camera, radiance float32) *Frame {
	grid := sh.Grid{Box: sh.Box{Size: mgl32.Vec3{40, 40, 40}}, Counts: [3]int{2, 2, 2}}
	probe := sh.Probe{Weight: 1}
	probe.Irradiance[0] = white.Mul(radiance * math.Pi * 2 * math.SqrtPi)
	frame := &Frame{Lighting: noGI, Width: size.X, Height: size.Y, Views: []command.View{{
		Camera: lens, Transform: asset.At(0, 5, 5).LookingAt(mgl32.Vec3{}), AA: command.AAFast, Rect: image.Rectangle{Max: size}, Layers: command.AllLayers,
	}}}
	frame.Lighting = command.Lighting{GI: command.GITraced, Baked: &sh.Baked{
		Layout: sh.Layout{Grids: []sh.Grid{grid}}, Probes: slices.Repeat([]sh.Probe{probe}, 8), Sights: make([]sh.Sight, 8),
	}}
	return frame.draw(asset.Cube(), matte(white), asset.At(0, -0.5, 0).Scaled(30, 1, 30))
}

var ssaoLenses = map[string]asset.Camera{"orthographic": {HalfHeight: 0.5, Far: 20}, "perspective": {FovY: 0.141, Near: 0.1}}

const kerbHeight = 0.1

// It is wide because the pass reaches over a share of the longer side.
var kerbPicture = image.Pt(256, 64)

// withKerb adds a long block, whose face is in the plane z = 0.
func (f *Frame) withKerb(material *asset.Material) *Frame {
	return f.draw(asset.Cube(), material, asset.At(0, kerbHeight/2, -0.25).Scaled(20, kerbHeight, 0.5))
}

// beforeKerb returns the mean of some pixels in a row of a kerbPicture, and the kerb's form factor there.
func beforeKerb(p picture, row int) (mean mgl32.Vec3, form float32) {
	for x := 104; x < 152; x++ {
		mean = mean.Add(p.at(x, row).Mul(1.0 / 48))
	}
	away := (float64(row) + 0.5 - 32) / 64 * math.Sqrt2
	return mean, float32(1-away/math.Hypot(away, kerbHeight)) / 2
}

func TestSSAOGivesABlockItsFormFactor(t *testing.T) {
	for name, lens := range ssaoLenses {
		// Red is blocked, green is as the grid has it, and blue is brighter.
		for _, radiance := range []float32{1e-5, 1e6} {
			p := develop(t, inEvenLight(kerbPicture, lens, radiance).withKerb(glowing(mgl32.Vec3{0, 1, 1.5}.Mul(radiance))), 1)
			for _, row := range []int{34, 36, 40, 48, 63} {
				got, form := beforeKerb(p, row)
				near(t, mgl32.Vec3{1 - form, 1, 1 + form/2}, got.Mul(1/radiance), 0.05, name, radiance, row)
				for x := 104; x < 152; x++ {
					near(t, got, p.at(x, row), 0.015, name, "is noisy in row", row)
				}
			}
		}
	}
}

func TestSSAOLeavesAFurnaceFlat(t *testing.T) {
	glowing := matte(white.Mul(0.5))
	glowing.Emissive = white.Mul(0.5)
	for name, lens := range ssaoLenses {
		for _, size := range []image.Point{{1, 1}, {2, 3}, {9, 1}, {97, 64}} {
			frame := inEvenLight(size, lens, 1).withKerb(glowing).draw(asset.Sphere(16), matte(white), asset.At(0.2, 0.15, 0.25).Scaled(0.3, 0.3, 0.3))
			for i, got := range develop(t, frame, 2).Pixels {
				near(t, white, got, 0.01, name, size, i)
			}
		}
	}
}

func TestSSAOMakesNoFireflies(t *testing.T) {
	frame := inEvenLight(image.Pt(64, 64), ssaoLenses["perspective"], 1).
		draw(asset.Cube(), unlit(white.Mul(3000)), asset.At(0, 0.025, 0).Scaled(0.05, 0.05, 0.05))
	for i, got := range develop(t, frame, 1).Pixels {
		require.True(t, got[0] < 1.2 || got[0] > 2000, "pixel %d is %v", i, got)
	}
}

func TestSSAOShowsInTheIndirectViewAndCanBeTurnedOff(t *testing.T) {
	for i, c := range []struct {
		change func(*Frame)
		shows  float32
	}{
		{func(f *Frame) { f.Views[0].Debug = command.DebugIndirect }, 1},
		{func(f *Frame) { f.Disable = command.Contact }, 0},
		{func(f *Frame) { f.GI, f.Sky = command.GIOff, asset.UniformSky(white) }, 0},
	} {
		frame := inEvenLight(kerbPicture, ssaoLenses["orthographic"], 1).withKerb(matte(mgl32.Vec3{}))
		c.change(frame)
		got, form := beforeKerb(develop(t, frame, 1), 34)
		near(t, white.Mul(1-c.shows*form), got, 0.06, fmt.Sprint("case ", i))
	}
}
