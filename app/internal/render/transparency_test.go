package render_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
)

var rasters = []command.Raster{command.RasterHardware, command.RasterCompute}

func film(color mgl32.Vec3, alpha float32) *asset.Material {
	m := unlit(color)
	m.AlphaMode, m.BaseColor[3] = asset.Blend, alpha
	return m
}

// shuffledFilms returns one mesh of coloured squares in no order, and what they show over black.
func shuffledFilms(count int, alpha float32) (mesh *asset.Mesh, want mgl32.Vec3) {
	random, colors := rand.New(rand.NewPCG(1, uint64(count))), make([]mgl32.Vec3, count)
	for i := range colors {
		colors[i] = mgl32.Vec3{random.Float32(), random.Float32(), random.Float32()}
		want = want.Mul(1 - alpha).Add(colors[i].Mul(alpha))
	}
	mesh, quad := &asset.Mesh{}, asset.Quad()
	for _, i := range random.Perm(count) {
		for _, index := range quad.Indices {
			mesh.Indices = append(mesh.Indices, uint32(len(mesh.Positions))+index)
		}
		for _, corner := range quad.Positions {
			mesh.Positions, mesh.Colors = append(mesh.Positions, corner.Add(mgl32.Vec3{2: float32(i) / 100})), append(mesh.Colors, colors[i].Vec4(1))
		}
	}
	return mesh, want
}

func TestAnyNumberOfFilmsBlendInOrder(t *testing.T) {
	// The last two are more than are sorted, and take several bands. The faintest show the farthest, whose colour
	// is taken to be the mean of the nearest 32: that may be off by three deviations.
	for _, c := range []struct {
		count            int
		alpha, tolerance float32
	}{{3, 1, 0.01}, {12, 0.3, 0.01}, {100, 0.2, 0.01}, {100, 0.02, 0.16}} {
		mesh, want := shuffledFilms(c.count, c.alpha)
		frame := headOn(160).draw(mesh, film(white, c.alpha), wall)
		for _, frame.Raster = range rasters {
			for _, pixel := range develop(t, frame, 1).Pixels {
				near(t, want, pixel, float64(c.tolerance), c, frame.Raster)
			}
		}
	}
}

func TestFragmentsThatDoNotFitStillCover(t *testing.T) {
	mesh, _ := shuffledFilms(100, 1)
	mesh.Colors = nil
	frame := headOn(160).draw(mesh, film(white, 0.01), wall)
	frame.Views[0].ID = 77 // a view that has learnt nothing yet
	live(t, renderer(t), frame)
	got, err := renderer(t).Radiance()
	assert.NoError(t, err)
	for _, pixel := range got.Pixels {
		near(t, white.Mul(1-float32(math.Pow(0.99, 100))), pixel, 0.05)
	}
}

func TestFilmsThatCrossOrLieInOnePlane(t *testing.T) {
	crossing := develop(t, headOn(4).draw(asset.Quad(), film(red, 0.5), wall.Scaled(4, 4, 4).Turned(0.7, 0)).
		draw(asset.Quad(), film(blue, 0.5), wall.Scaled(4, 4, 4).Turned(-0.7, 0)), 1)
	near(t, mgl32.Vec3{0.5, 0, 0.25}, crossing.at(0, 1), 0.01)
	near(t, mgl32.Vec3{0.25, 0, 0.5}, crossing.at(3, 1), 0.01)

	askew := asset.At(0, 0, 0).Turned(0.9, 0.3)
	frame := headOn(24).draw(asset.Quad(), unlit(green), askew.Scaled(9, 9, 9)).
		draw(sheet(3), film(red, 0.5), askew.Scaled(7, 7, 7)).draw(sheet(5), film(blue, 0.5), askew.Scaled(6, 6, 6))
	frame.Views[0].Camera = asset.Camera{FovY: 0.1, Near: 0.1}
	for _, frame.Raster = range rasters {
		picture := develop(t, frame, 1)
		for _, pixel := range picture.Pixels {
			near(t, picture.Pixels[0], pixel, 0.01, "no pixel has them in another order, with rasteriser", frame.Raster)
		}
		assert.InDeltaSlice(t, []float32{0.25, 0.75}, []float32{picture.Pixels[0][1], picture.Pixels[0][0] + picture.Pixels[0][2]}, 0.01)
	}
}

func TestBillboardsLieAmongFilms(t *testing.T) {
	colors := []mgl32.Vec3{red, green, blue}
	for place := range len(colors) + 1 {
		frame, want := headOn(8), mgl32.Vec3{}
		for i := range len(colors) + 1 {
			if i == place {
				want = want.Add(white).Mul(0.5)
			}
			if i < len(colors) {
				frame.draw(asset.Quad(), film(colors[i], 0.5), asset.At(0, 0, float32(i)).Scaled(2, 2, 2))
				want = want.Add(colors[i]).Mul(0.5)
			}
		}
		frame.withCards(t, card(mgl32.Vec3{2: float32(place) - 0.5}, 1, white.Vec4(0.5)))
		for _, frame.Raster = range rasters {
			near(t, want, develop(t, frame, 1).at(4, 4), 0.01, place, frame.Raster)
		}
		renderer(t).Particles().Remove(frame.ParticleEffects[0].System)
	}
}

func TestPostEffectsLandOnFilmsAndBehindThem(t *testing.T) {
	frame := headOn(8).bare().draw(asset.Quad(), unlit(pureRed), wall).draw(asset.Quad(), film(pureGreen, 0.5), asset.At(0, 0, 3).Scaled(2, 2, 2))
	frame.project(box(0, asset.At(-0.75, 0, 3).Scaled(0.5, 2, 1)), box(0, asset.At(0.75, 0, 0).Scaled(0.5, 2, 1)))
	frame.PostEffects = []command.PostEffect{flooding(0, pureBlue)}
	got := live(t, renderer(t), frame)
	assert.Equal(t, []bool{true, false, true}, []bool{got.RGBAAt(0, 4).B > 200, got.RGBAAt(4, 4).B > 200, got.RGBAAt(7, 4).B > 200})
}
