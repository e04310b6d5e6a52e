package render_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
)

// What one face of glass lets through, head on.
const passes = 0.96

func glass(color mgl32.Vec3, thickness float32) *asset.Material {
	m := asset.NewMaterial(color, 0)
	m.Transmission, m.Thickness = 1, thickness
	return m
}

// halves has a white backdrop to the right of the middle, and a black one to the left.
func halves(side int) *Frame {
	return headOn(side).draw(asset.Quad(), unlit(white), asset.At(5, 0, -3).Scaled(10, 10, 10)).
		draw(asset.Quad(), unlit(mgl32.Vec3{}), asset.At(-5, 0, -3).Scaled(10, 10, 10))
}

func TestGlassTintsAndAbsorbs(t *testing.T) {
	amber := mgl32.Vec3{1, 0.5, 0.25}
	solid := glass(white, 1)
	solid.AttenuationColor, solid.AttenuationDistance = amber, 0.5
	frame := halves(4).draw(asset.Quad(), glass(amber, 0), asset.At(0, 0, 2).Scaled(2, 2, 2))
	near(t, amber.Mul(passes), develop(t, frame, 1).at(3, 1), 0.01, "a sheet")
	frame = halves(4).draw(asset.Cube(), solid, asset.At(0, 0, 2).Scaled(3, 3, 1))
	near(t, mgl32.Vec3{1, 0.25, 0.0625}.Mul(passes*passes), develop(t, frame, 1).at(3, 1), 0.01, "a metre of solid")
	frame.draw(asset.Quad(), glass(mgl32.Vec3{0.5, 1, 1}, 0), wall).draw(asset.Quad(), film(mgl32.Vec3{}, 0.5), asset.At(0, 0, -1).Scaled(2, 2, 2))
	frame.Draws[4].Model.Nodes[0].Parts[0].Material.AlphaCutoff = 1
	near(t, mgl32.Vec3{0.5, 0.25, 0.0625}.Mul(passes*passes*passes/2), develop(t, frame, 1).at(3, 1), 0.01, "a sheet and a film behind that")
}

// With all of these in a view, blending binds as many textures as WebGPU allows.
func TestSolidGlassWorksInFogBesideLayersAndUnlitColours(t *testing.T) {
	coated := matte(white)
	coated.Clearcoat = 1
	frame := halves(8).draw(asset.Cube(), glass(white, 1), asset.At(0, 0, 2).Scaled(3, 3, 1)).draw(asset.Quad(), coated, asset.At(-1, 0, 0)).foggy(asset.Fog{Density: 0.05})
	near(t, white.Mul(passes*passes*leftAfter(0.05*13)), develop(t, frame, 1).at(6, 3), 0.02)
}

func TestGlassTintsABillboardBehindIt(t *testing.T) {
	amber := mgl32.Vec3{1, 0.5, 0.25}
	frame := headOn(8).draw(asset.Quad(), glass(amber, 0), asset.At(0, 0, 2).Scaled(2, 2, 2)).withCards(t, card(mgl32.Vec3{}, 1, white.Vec4(1)))
	near(t, amber.Mul(passes), develop(t, frame, 1).at(4, 4), 0.01)
}

func TestASlabShiftsEachColourBySnellsLaw(t *testing.T) {
	const side, turn, depth, dispersion = 128, 0.8, 2.0, 10
	m := glass(white, depth)
	m.Dispersion = dispersion
	got := develop(t, halves(side).draw(asset.Cube(), m, asset.At(0, 0, 3).Turned(turn, 0).Scaled(7, 4, depth)), 1)
	for channel := range 3 {
		ior := 1.5 + 0.5*dispersion/40*float64(channel-1)
		inside := math.Asin(math.Sin(turn) / ior)
		dark := 0
		for dark < side && got.at(dark, side/2)[channel] < 0.4 {
			dark++
		}
		assert.InDelta(t, depth*math.Sin(turn-inside)/math.Cos(inside), 2*float64(dark)/side-1, 2.0/side, channel)
	}
}

// The films are nearly clear, and so many that the picture is drawn in bands, which end within tiles.
func TestSolidGlassAbsorbsInEveryBand(t *testing.T) {
	const side = 157
	solid := glass(white, 1)
	solid.AttenuationColor, solid.AttenuationDistance = white.Mul(0.5), 1
	films, _ := shuffledFilms(30, 1)
	films.Colors = nil
	faint := film(mgl32.Vec3{}, 0.001)
	faint.AlphaCutoff = 1
	got := develop(t, halves(side).draw(asset.Cube(), solid, asset.At(0, 0, 5).Scaled(1.4, 3, 1)).draw(films, faint, wall), 1)
	left := float32(math.Pow(0.999, 30))
	for y := range side {
		near(t, white.Mul(left*passes*passes/2), got.at(side*3/4, y), 0.02, y)
		near(t, white.Mul(left), got.at(side-3, y), 0.02, y)
	}
}

func TestRoughGlassBlursOnlyWhatIsBehindIt(t *testing.T) {
	const side = 64
	frosted := glass(white, 0)
	frosted.Roughness, frosted.Specular = 0.25, 0
	frame := halves(side).draw(asset.Quad(), frosted, wall).draw(asset.Quad(), unlit(red), asset.At(-1, 1, 1).Scaled(1, 1, 1))
	got := develop(t, frame, 1)
	for x := range side / 2 {
		assert.InDelta(t, 1, got.at(x, 48)[1]+got.at(side-1-x, 48)[1], 0.03, "what one side loses, the other gains")
		assert.Equal(t, got.at(x, 17)[1], got.at(x, 17)[0], "the red square in front has no halo")
	}
	// The facets spread a ray by about 3 m times the roughness squared: 6 pixels.
	assert.InDelta(t, 0.3, got.at(side/2-3, 48)[1], 0.12)
	assert.Less(t, got.at(side/2-20, 48)[1], float32(0.02))
}

func TestLightsShineThroughGlassInItsColour(t *testing.T) {
	amber, from := mgl32.Vec3{1, 0.5, 0.25}, asset.At(6, 0, 6).LookingAt(mgl32.Vec3{})
	pane := asset.At(3, 0, 3).LookingAt(mgl32.Vec3{}).Scaled(3, 3, 3)
	for _, light := range []asset.Light{{Kind: asset.Directional}, {}} {
		light.Color, light.Intensity = white, 1
		open := develop(t, headOn(4).draw(asset.Quad(), matte(white), wall).shine(light, from), 1).at(1, 1)[0]
		frame := headOn(4).draw(asset.Quad(), matte(white), wall).draw(asset.Quad(), glass(amber, 0), pane).shine(light, from)
		near(t, amber.Mul(open*passes), develop(t, frame, 1).at(1, 1), 0.01, light.Kind)
		frame.Disable = command.Shadows
		near(t, white.Mul(open), develop(t, frame, 1).at(1, 1), 0.01, "with no shadows")
	}
}
