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
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/deform/deformtest"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/shadowatlas"
)

// This sun lights the wall to a radiance of 1, and moves a shadow left by its caster's height.
var (
	slantingSun  = asset.Light{Kind: asset.Directional, Color: white, Intensity: math.Pi * math.Sqrt2}
	fromTheRight = asset.At(0, 0, 0).Turned(math.Pi/4, 0)
)

// overRightHalf is a caster outside headOn's view, whose shadow covers the right half of it.
var overRightHalf = asset.At(3.5, 0, 3).Scaled(1, 4, 1)

func TestWhatCastsAndWhatReceives(t *testing.T) {
	topHalf := image.NewNRGBA(image.Rect(0, 0, 1, 2))
	topHalf.SetNRGBA(0, 0, color.NRGBA{A: 255})
	for name, c := range map[string]struct {
		change      func(caster, receiver *asset.Material, at *asset.Transform)
		top, bottom float32
	}{
		"solid":     {func(_, _ *asset.Material, _ *asset.Transform) {}, 0, 0},
		"no shadow": {func(m, _ *asset.Material, _ *asset.Transform) { m.NoShadow = true }, 1, 1},
		"masked": {func(m, _ *asset.Material, _ *asset.Transform) {
			m.AlphaMode, m.BaseColorMap = asset.Mask, asset.Map{Image: topHalf, Sampler: asset.Sampler{NearestMag: true}}
		}, 0, 1},
		"glass":                {func(m, _ *asset.Material, _ *asset.Transform) { m.AlphaMode, m.BaseColor[3] = asset.Blend, 0.2 }, 1, 1},
		"from behind":          {func(_, _ *asset.Material, at *asset.Transform) { *at = at.Turned(math.Pi, 0) }, 0, 0},
		"a shade, from behind": {func(m, _ *asset.Material, at *asset.Transform) { m.Emissive, *at = white, at.Turned(math.Pi, 0) }, 1, 1},
		"a shade, mirrored":    {func(m, _ *asset.Material, at *asset.Transform) { m.Emissive, at.Scale[0] = white, -1 }, 0, 0},
		"blended receiver":     {func(_, m *asset.Material, _ *asset.Transform) { m.AlphaMode = asset.Blend }, 0, 0},
	} {
		caster, receiver, at := matte(white), matte(white), overRightHalf
		c.change(caster, receiver, &at)
		got := develop(t, headOn(16).draw(asset.Quad(), receiver, wall).draw(asset.Quad(), caster, at).shine(slantingSun, fromTheRight), 1)
		assert.InDeltaSlice(t, []float32{1, c.top, c.bottom}, []float32{got.at(6, 4)[0], got.at(9, 4)[0], got.at(9, 12)[0]}, 0.01, name)
	}
}

func TestASkinnedCasterCastsItsPose(t *testing.T) {
	quad := asset.Quad()
	quad.Influences = slices.Repeat([]asset.Influence{{Weight: 1}}, len(quad.Positions))
	model := modelOf(quad, matte(white))
	model.Nodes = append(model.Nodes, asset.Node{Parent: asset.NoParent, Transform: overRightHalf})
	model.Nodes[0].Skin = &asset.Skin{Joints: []asset.Joint{{Node: 1, JointFromMesh: mgl32.Ident4()}}}
	model.Clips = slide(1, overRightHalf.Position, mgl32.Vec3{2.5, 0, 3})
	frame := headOn(16).draw(asset.Quad(), matte(white), wall).shine(slantingSun, fromTheRight)
	frame.Draws = append(frame.Draws, command.Draw{ID: 1, Model: model, Transform: mgl32.Ident4(), Layers: 1})
	for _, seconds := range []float32{0, 1, 0} {
		frame.Draws[1].Pose = playing("slide", float64(seconds))
		got := develop(t, frame, 1)
		assert.InDeltaSlice(t, []float32{1 - seconds, seconds}, []float32{got.at(4, 8)[0], got.at(12, 8)[0]}, 0.01)
	}
}

// Two halves of the screen and a monitor look at places that are too far apart to share cascades.
func TestEveryViewHasItsOwnSunShadows(t *testing.T) {
	const apart = 2000
	frame, target := headOn(16).shine(slantingSun, fromTheRight), &asset.Target{Width: 16, Height: 16}
	frame.Width, frame.Views = 48, slices.Repeat(frame.Views, 4)
	for i := range frame.Views {
		v, y := &frame.Views[i], apart*float32(i)
		v.ID, v.Transform.Position[1], v.Rect = command.ID(i), y, v.Rect.Add(image.Pt(16*i, 0))
		paint, caster := matte(white), overRightHalf
		if caster.Position[0], caster.Position[1] = 3.5-float32(i%2), y; i == 2 {
			paint = unlit(white)
			paint.BaseColorMap.Target = target
		}
		frame.draw(asset.Quad(), paint, asset.At(0, y, 0).Scaled(2, 2, 2)).draw(asset.Quad(), matte(white), caster)
	}
	frame.Views[3].Target, frame.Views[3].Exposure = target, new(float32)
	got := develop(t, frame, 1)
	for view, leftIsLit := range []bool{true, false, false} {
		lit, shaded := got.at(16*view+6, 8)[0], got.at(16*view+9, 8)[0]
		if !leftIsLit {
			lit, shaded = shaded, lit
		}
		assert.Greater(t, lit, float32(0.8), "view %d", view)
		assert.Less(t, shaded, float32(0.02), "view %d", view)
	}
}

func TestOnlyTouchedTilesAreDrawn(t *testing.T) {
	frame := headOn(8).draw(asset.Quad(), matte(white), asset.At(0, 0, 0).Scaled(30, 30, 1)).draw(asset.Cube(), matte(white), asset.At(0, 0, 0))
	frame.Views[0].Camera.HalfHeight = 15
	for x := range 3 {
		frame.shine(asset.Light{Kind: asset.Spot, Color: white, Intensity: 1, Range: 5, OuterCone: 0.6}, asset.At(float32(8*x-8), 0, 3))
	}
	drawn := func(x float32) int {
		frame.Draws[1].Transform[12] = x
		require.NoError(t, renderer(t).Render(frame))
		return renderer(t).Counters().ShadowTilesDrawn
	}
	drawn(0)
	assert.Zero(t, drawn(0), "a still scene")
	assert.Equal(t, 2, drawn(0.1), "it leaves the static tile")
	assert.Equal(t, 1, drawn(0.2))
	assert.Equal(t, 1, drawn(8), "the tile that it left is the static one again")
	assert.Zero(t, drawn(8))
}

func TestCachedShadowsEqualFreshOnes(t *testing.T) {
	var renderers [2]*Renderer
	for i := range renderers {
		var err error
		renderers[i], err = newRenderer(gputest.Device(t), render.Config{Shadows: shadowatlas.Config{Size: 1024, MaxTile: 128}})
		require.NoError(t, err)
		defer renderers[i].Release()
	}
	random := rand.New(rand.NewPCG(4, 5))
	somewhere := func(z float32) asset.Transform {
		return asset.At(2*random.Float32()-1, 2*random.Float32()-1, z+random.Float32()/2).Turned(random.Float32()-0.5, random.Float32()-0.5)
	}
	models := []*asset.Model{modelOf(asset.Cube(), matte(white)), modelOf(asset.Torus(8, 0.3), matte(white)), deformtest.Figure(1, 4)}
	frame := headOn(48).draw(asset.Quad(), matte(white), wall).shine(slantingSun, fromTheRight)
	frame.Disable, frame.Views[0].Exposure = command.Post, new(float32(-2))
	for i := range 6 {
		frame.shine(asset.Light{Kind: asset.LightKind(i % 2), Color: white, Intensity: 2, Range: 4, OuterCone: 0.8}, somewhere(1))
	}
	for step := range 60 {
		which := random.IntN(len(frame.Draws))
		switch edit := random.IntN(8); {
		case edit < 2 || which == 0:
			model := models[random.IntN(len(models))]
			frame.Draws = append(frame.Draws, command.Draw{ID: command.ID(1 + step), Model: model, Transform: somewhere(0.2).Scaled(0.3, 0.3, 0.3).Matrix(), Layers: 1})
		case edit == 2:
			frame.Draws = slices.Delete(frame.Draws, which, which+1)
		case edit == 3:
			frame.Lights[random.IntN(len(frame.Lights))].Transform = somewhere(1).Matrix()
		case edit == 4:
			frame.Views[0].Transform = somewhere(3)
		case frame.Draws[which].Model.Clips != nil:
			frame.Draws[which].Pose = playing("a", random.Float64())
		default:
			frame.Draws[which].Transform = somewhere(0.2).Scaled(0.3, 0.3, 0.3).Matrix()
		}
		var pictures [2]*image.RGBA
		for i, r := range renderers {
			frame.Disable = command.Post | command.ShadowCache*command.Feature(i)
			require.NoError(t, r.Render(frame))
			var err error
			pictures[i], err = r.Picture()
			require.NoError(t, err)
		}
		require.Less(t, renderers[0].Counters().ShadowTilesDrawn, renderers[1].Counters().ShadowTilesDrawn+1)
		for i, fresh := range pictures[1].Pix {
			if cached := pictures[0].Pix[i]; cached != fresh {
				t.Fatalf("step %d, pixel %d: %d, not %d", step, i/4, cached, fresh)
			}
		}
	}
}

func TestASolidCastsFromOutsideAndInside(t *testing.T) {
	for _, width := range []float32{1, -1} {
		// The wall cuts through the box, so only the face that is nearest the sun shades it.
		box := asset.At(0, 0, -2.5).Scaled(40*width, 40, 13)
		frame := headOn(8).draw(asset.Quad(), matte(white), wall).draw(asset.Cube(), matte(white), box).shine(slantingSun, fromTheRight)
		frame.Views[0].Layers, frame.Draws[0].Layers, frame.Draws[1].Layers = 1, 1, 2
		assert.Less(t, develop(t, frame, 1).at(4, 4)[0], float32(0.01), "a sun")

		frame = headOn(8).draw(asset.Quad(), matte(white), wall).draw(asset.Cube(), matte(white), asset.At(2, 0, 1).Scaled(0.5*width, 0.5, 0.5))
		frame.shine(asset.Light{Color: white, Intensity: 30, Range: 9}, asset.At(2, 0, 1))
		assert.Less(t, develop(t, frame, 1).at(4, 4)[0], float32(0.01), "a lamp")
	}
}
