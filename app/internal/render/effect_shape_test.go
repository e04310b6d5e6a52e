package render_test

import (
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
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/shadowatlas"
)

// A roof 3 m above the wall has a hole, through which the slanting sun lights a square 3 m to the left.
func TestLightFallsThroughAHole(t *testing.T) {
	const side = 64
	for name, halfHeight := range map[string]float32{"off screen": 1, "on screen": 4} {
		frame := headOn(side).shine(slantingSun, fromTheRight).draw(asset.Quad(), matte(white), asset.At(0, 0, 0).Scaled(9, 9, 1))
		frame.draw(asset.Quad(), with(matte(pureRed), decalfx.Listener{Effect: holes}), asset.At(3.25, 0, 3).Scaled(4, 9, 1))
		frame.Views[0].Camera.HalfHeight = halfHeight
		for _, y := range []float32{0.25, -0.25} {
			frame.Projectors = []decalfx.Projector{box(0, asset.At(3.25, y, 3).Scaled(0.5, 0.5, 0.5))}
			got, checked := develop(t, frame, 1), map[bool]int{}
			for i, pixel := range got.Pixels {
				at := onWall(i%side, i/side, side).Mul(float64(halfHeight))
				beyond := max(math.Abs(at[0]-0.25), math.Abs(at[1]-float64(y))) - 0.5
				if math.Abs(at[0]) < 1.2 && math.Abs(beyond) > 0.05*float64(halfHeight) {
					checked[beyond < 0]++
					require.InDelta(t, map[bool]float32{true: 1}[beyond < 0], pixel[1], 0.02, "%s, at %v", name, at)
				}
			}
			assert.Greater(t, min(checked[true], checked[false]), 10)
		}
		assert.Equal(t, halfHeight > 1, slices.Contains(passesOf(t, frame), "decals"), name)
	}
}

// Where it stands, the caster is outside every volume that the camera and the sun cull by.
func TestADisplacedMeshCastsFromOffScreen(t *testing.T) {
	frame := headOn(16).draw(asset.Quad(), matte(white), wall).shine(slantingSun, fromTheRight)
	frame.draw(asset.Quad(), with(matte(white), shoving(0, 0, -30, 0)), asset.At(3.5, 30, 3).Scaled(1, 4, 1))
	for _, shoved := range []bool{false, true, false} {
		if frame.Projectors = nil; shoved {
			frame.project(box(0, asset.At(3.5, 30, 3).Scaled(3, 3, 3)))
		}
		got := develop(t, frame, 1)
		assert.InDeltaSlice(t, []float32{1, map[bool]float32{false: 1}[shoved]}, []float32{got.at(6, 8)[0], got.at(9, 8)[0]}, 0.01)
	}
}

func TestADisplacedMeshIsWholeAndKeepsItsShape(t *testing.T) {
	const side, height = 32, 0.5
	// A smooth hill, half of whose projector is off screen at times, over a mesh with no shared vertex.
	hill := box(0, asset.At(0, 0, 0))
	hill.Shape, hill.EdgeFade = decalfx.Sphere, 1
	heightAt := func(x, y float64) float64 {
		in := max(1-math.Hypot(x, y), 0)
		return height * in * in * (3 - 2*in)
	}
	frame := headOn(side).draw(sheet(128), with(matte(white), shoving(0, 0, 0, height)), asset.At(0, 0, 0).Scaled(4, 4, 1)).project(hill)
	for _, eyeX := range []float32{0, 0.9, -0.6} {
		frame.Views[0].Transform.Position[0] = eyeX
		frame.Views[0].Debug = command.DebugDepth
		depths := develop(t, frame, 1)
		frame.Views[0].Debug = command.DebugNormal
		for i, normal := range develop(t, frame, 1).Pixels {
			at := onWall(i%side, i/side, side)
			x, y := at[0]+float64(eyeX), at[1]
			require.InDelta(t, 10-heightAt(x, y), depths.Pixels[i][0], 0.004, "at %v, %v", x, y)
			// Slope changes by up to 3 a metre, and is measured over 1 cm at corners that are 3 cm apart.
			const h = 1e-4
			want := mgl32.Vec3{float32(heightAt(x-h, y) - heightAt(x+h, y)), float32(heightAt(x, y-h) - heightAt(x, y+h)), 2 * h}.Normalize()
			require.Less(t, normal.Mul(2).Sub(white).Sub(want).Len(), float32(0.05), "at %v, %v", x, y)
		}
	}
}

// A cube has three normals at each corner, and its inside is red.
func TestAnAngleFadeDoesNotCrackHardEdges(t *testing.T) {
	p := box(0, asset.At(0.4, 0.4, 0.4))
	p.EdgeFade, p.AngleFade = 0.8, decalfx.AngleFade{StartRadians: 0.3, EndRadians: 1}
	frame := seenFrom(64, asset.At(1, 1, 1.2).LookingAt(mgl32.Vec3{})).draw(asset.Cube(), unlit(pureRed), asset.At(0, 0, 0).Scaled(0.99, 0.99, 0.99))
	frame.draw(asset.Cube(), with(unlit(pureGreen), shoving(0, 0.2, 0.2, 0.2)), asset.At(0, 0, 0))
	before := develop(t, frame, 1)
	got := develop(t, frame.project(p), 1)
	assert.NotEqual(t, before.Pixels, got.Pixels)
	assert.False(t, slices.ContainsFunc(got.Pixels, func(p mgl32.Vec3) bool { return p[0] > 0 }))
}

func TestAProjectorRedrawsOnlyTheShadowsItTouches(t *testing.T) {
	frame := headOn(8).draw(asset.Quad(), with(matte(white), decalfx.Listener{Effect: holes}), asset.At(0, 0, 0).Scaled(30, 30, 1))
	swaying := shoving(1, 0, 0, 0.1)
	swaying.Params = swaying.Params.With("speed", 0.1)
	frame.draw(asset.Cube(), with(matte(white), swaying), asset.At(8, 0, 0))
	frame.Views[0].Camera.HalfHeight = 15
	for x := range 3 {
		frame.shine(asset.Light{Kind: asset.Spot, Color: white, Intensity: 1, Range: 5, OuterCone: 0.6}, asset.At(float32(8*x-8), 0, 3))
	}
	drawn := func(projectors ...decalfx.Projector) int {
		frame.Projectors, frame.Seconds = projectors, frame.Seconds+0.1
		require.NoError(t, renderer(t).Render(frame))
		return renderer(t).Counters().ShadowTilesDrawn
	}
	at := func(layer int, x float32) decalfx.Projector { return box(layer, asset.At(x, 0, 0)) }
	drawn()
	assert.Zero(t, drawn(), "time alone")
	assert.Equal(t, 1, drawn(at(0, 0)))
	assert.Zero(t, drawn(at(0, 0)), "a hole that stands still")
	assert.Equal(t, 2, drawn(at(0, -8)), "where it was, and where it is")
	assert.Zero(t, drawn(at(0, -8), at(3, 0), at(1, 0)), "nothing there listens")
	assert.Equal(t, 1, drawn(at(0, -8), at(1, 8)))
	assert.Equal(t, 2, drawn(at(0, -8), at(1, 8)), "a hook that reads the time moves its caster to the other half")
	assert.Equal(t, 1, drawn(at(0, -8), at(1, 8)), "and then only that half is drawn")
}

// The lamp also lights a mover, so a change to a still caster draws a tile in each half of the atlas.
func TestWhatAProjectorKeepsChangingLeavesTheStillShadowsAlone(t *testing.T) {
	for name, c := range map[string]struct {
		effect decalfx.Listener
		size   float32
		want   int
	}{
		"displaced":          {shoving(0, 0, 0, 0.1), 8, 1},
		"mostly cut":         {decalfx.Listener{Effect: holes}, 1, 1},
		"a wall with a hole": {decalfx.Listener{Effect: holes}, 8, 2},
	} {
		frame := headOn(8).draw(asset.Cube(), matte(white), asset.At(0, 0, 1)).draw(asset.Quad(), with(matte(white), c.effect), asset.At(0, 0, 0).Scaled(c.size, c.size, 1))
		frame.shine(asset.Light{Kind: asset.Spot, Color: white, Intensity: 1, Range: 5, OuterCone: 0.6}, asset.At(0, 0, 3))
		r, err := newRenderer(gputest.Device(t), render.Config{Shadows: shadowatlas.Config{Size: 1024, MaxTile: 128}})
		require.NoError(t, err)
		defer r.Release()
		for step := range 5 {
			x := 0.01 * float32(step)
			frame.Projectors, frame.Draws[0].Transform[12] = []decalfx.Projector{box(0, asset.At(x, 0, 0))}, x
			require.NoError(t, r.Render(frame))
		}
		assert.Equal(t, c.want, r.Counters().ShadowTilesDrawn, name)
	}
}

func TestCachedShadowsFollowEffects(t *testing.T) {
	var renderers [2]*Renderer
	for i := range renderers {
		var err error
		renderers[i], err = newRenderer(gputest.Device(t), render.Config{Shadows: shadowatlas.Config{Size: 1024, MaxTile: 128}})
		require.NoError(t, err)
		defer renderers[i].Release()
	}
	random := rand.New(rand.NewPCG(6, 7))
	somewhere := func(z, size float32) asset.Transform {
		return asset.At(2*random.Float32()-1, 2*random.Float32()-1, z+random.Float32()/2).Turned(random.Float32()-0.5, random.Float32()-0.5).Scaled(size, size, size)
	}
	swaying := shoving(1, 0.3, 0, 0.1)
	swaying.Params = swaying.Params.With("speed", 0, 0.2, 0)
	hole := decalfx.Listener{Effect: holes}
	materials := []*asset.Material{with(matte(white), hole), with(matte(white), swaying), with(matte(white), hole, swaying)}
	frame := headOn(48).bare().draw(asset.Quad(), matte(white), wall).shine(slantingSun, fromTheRight)
	for i := range 6 {
		frame.draw(sheet(3), materials[i%3], somewhere(0.2, 0.8)).project(box(i%2, somewhere(0.2, 0.4)))
		frame.shine(asset.Light{Kind: asset.LightKind(i % 2), Color: white, Intensity: 1, Range: 4, OuterCone: 0.8}, somewhere(1.2, 1))
	}
	for step := range 50 {
		p, d := &frame.Projectors[random.IntN(6)], &frame.Draws[1+random.IntN(6)]
		var off command.Feature
		switch random.IntN(10) {
		case 0:
			d.Transform = somewhere(0.2, 0.8).Matrix()
		case 1:
			d.Model = modelOf(sheet(2), materials[random.IntN(3)])
		case 2:
			frame.Seconds++
		case 3:
			p.Fade = random.Float32() * 1.5
		case 4:
			p.Layers ^= 3
		case 5:
			off = command.Decalfx
		default:
			p.WorldFromShape = somewhere(0.2, 0.4).Matrix()
		}
		frame.Disable = command.Post | off
		cached := live(t, renderers[0], frame)
		frame.Disable |= command.ShadowCache | command.Culling
		require.True(t, slices.Equal(cached.Pix, live(t, renderers[1], frame).Pix), "step %d", step)
	}
}
