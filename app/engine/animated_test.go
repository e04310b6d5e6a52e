package engine

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

// ramp is a clip that goes from one value to another in a second.
func ramp(name string, target asset.Channel, property asset.Property, values ...float32) asset.Clip {
	target.Property, target.Times, target.Values = property, []float32{0, 1}, values
	return asset.Clip{Name: name, Channels: []asset.Channel{target}}
}

func heldAt(clip string, seconds float64) asset.Pose {
	return asset.Pose{Play: asset.Play{Clip: clip, Seconds: seconds, Once: true}}
}

func matte(albedo float32) *asset.Material {
	m := asset.NewMaterial(mgl32.Vec3{albedo, albedo, albedo}, 1)
	m.Specular = 0
	return m
}

// reds plays on until the game's last change has arrived, and returns the red radiance at some pixels of the middle row.
func reds(t *testing.T, h *Headless, xs ...int) (values []float32) {
	t.Helper()
	require.NoError(t, h.Advance(time.Second/10))
	require.NoError(t, h.RenderStill(t.Context(), 1))
	radiance, err := h.Radiance()
	require.NoError(t, err)
	for _, x := range xs {
		values = append(values, radiance.Pixels[radiance.Height/2*radiance.Width+x][0])
	}
	return values
}

func TestEachDrawGlowsAsAtItsOwnMoment(t *testing.T) {
	for _, raster := range []Raster{RasterHardware, RasterCompute} {
		m := asset.NewMaterial(mgl32.Vec3{}, 1)
		source := asset.NewModel(asset.Quad(), m)
		source.Clips = []asset.Clip{ramp("glow", asset.Channel{Material: m}, asset.Emissive, 0, 0, 0, 8, 0, 0)}
		e := quiet(60)
		model, pose := e.Add(source), asset.Pose{}
		e.Place(Still{Model: model, Transform: asset.At(-0.5, 0, -1), Pose: heldAt("glow", 0.25)})
		h := start(t, e, 8, 8, func(t *Tick) error {
			t.Raster = raster
			t.Draw(Draw{ID: 1, Model: model, Transform: asset.At(0.5, 0, -1), Pose: pose})
			t.View(plain(1, asset.Transform{}))
			return nil
		})
		for _, step := range []struct {
			pose asset.Pose
			want float32
		}{{asset.Pose{}, 0}, {heldAt("glow", 0.5), 4}, {heldAt("glow", 1), 8}, {asset.Pose{From: heldAt("glow", 1).Play, Fade: 0.125}, 1}, {asset.Pose{}, 0}} {
			pose = step.pose
			assert.InDeltaSlice(t, []float32{2, step.want}, reds(t, h, 1, 6), 0.05, "%v", pose)
		}
	}
}

// A sun of pi lux shines at 45 degrees, so a blind that is out of view shades the right half of a wall.
func TestShadowsAndLightsFollowAClip(t *testing.T) {
	cloth := matte(1)
	cloth.AlphaMode = asset.Mask
	source := &asset.Model{Nodes: []asset.Node{
		{Parent: asset.NoParent, Transform: wall(0, -3), Parts: []asset.Part{{Mesh: asset.Quad(), Material: matte(0.5)}}},
		{Parent: asset.NoParent, Transform: asset.At(3, 0, -1), Hidden: true},
		{Parent: 1, Transform: wall(0, 0), Parts: []asset.Part{{Mesh: asset.Quad(), Material: cloth}}},
		{Parent: asset.NoParent, Transform: asset.At(0, 0, 0).Turned(math.Pi/4, 0), Light: &asset.Light{Kind: asset.Directional, Color: red, Intensity: math.Pi}},
	}}
	blind, fading := ramp("blind", asset.Channel{Node: 1}, asset.Visible, 0, 1), ramp("fade", asset.Channel{Material: cloth}, asset.BaseColor, 1, 1, 1, 1, 1, 1, 1, 0)
	fading.Channels = append(fading.Channels, ramp("", asset.Channel{Node: 1}, asset.Visible, 1, 1).Channels...)
	source.Clips = []asset.Clip{blind, fading, ramp("dim", asset.Channel{Node: 3}, asset.LightIntensity, math.Pi, 0), ramp("night", asset.Channel{Node: 3}, asset.Visible, 1, 0)}
	e := hurried(60)
	model, pose := e.Add(source), asset.Pose{}
	h := start(t, e, 8, 8, func(t *Tick) error {
		t.Draw(Draw{ID: 1, Model: model, Pose: pose})
		t.View(View{ID: 1, Camera: asset.Camera{HalfHeight: 1, Far: 10}, Exposure: new(float32), Skip: PassPost})
		return nil
	})
	const lit = 0.5 / math.Sqrt2
	for _, step := range []struct {
		pose        asset.Pose
		left, right float32
	}{
		{asset.Pose{}, lit, lit}, {heldAt("blind", 1), lit, 0}, {heldAt("blind", 0), lit, lit}, {heldAt("fade", 0.25), lit, 0},
		{heldAt("fade", 0.75), lit, lit}, {heldAt("fade", 0), lit, 0}, {heldAt("dim", 0.5), lit / 2, lit / 2}, {heldAt("night", 1), 0, 0}, {asset.Pose{}, lit, lit},
	} {
		pose = step.pose
		assert.InDeltaSlice(t, []float32{step.left, step.right}, reds(t, h, 1, 6), 0.01, "%v", pose)
	}
}

// A closed room whose walls reflect half has twice the radiance that they emit.
func TestTracedLightFollowsAnAnimatedGlow(t *testing.T) {
	source := hut(0)
	source.Clips = []asset.Clip{ramp("glow", asset.Channel{Material: source.Nodes[0].Parts[0].Material}, asset.Emissive, 0, 0, 0, 1, 1, 1)}
	e := New(Config{ProbeCount: 125, Warn: func(string) {}})
	model, seconds := e.Add(source), 0.0
	h := start(t, e, 8, 8, func(t *Tick) error {
		t.GI = GITraced
		t.Draw(Draw{ID: 1, Model: model, Pose: heldAt("glow", seconds)})
		t.View(View{ID: 1, Exposure: new(float32), Skip: PassPost})
		return nil
	})
	for _, seconds = range []float64{0, 0.25, 1} {
		assert.InDelta(t, 2*seconds, reds(t, h, 4)[0], 0.1*seconds)
	}
}

func TestDrawsAndStillsChooseVariants(t *testing.T) {
	source := glowing(red)
	dyed := func(name string, c mgl32.Vec3) asset.Variant {
		return asset.Variant{Name: name, Materials: map[asset.Part]*asset.Material{source.Nodes[0].Parts[0]: glowing(c).Nodes[0].Parts[0].Material}}
	}
	source.Variants = []asset.Variant{dyed("green", green), dyed("blue", blue)}
	e := quiet(60)
	model, variant := e.Add(source), ""
	e.Place(Still{Model: model, Transform: wall(-1, -1), Variant: "blue"})
	h := start(t, e, 4, 4, func(t *Tick) error {
		t.Draw(Draw{ID: 1, Model: model, Transform: wall(1, -1), Variant: variant})
		t.View(View{ID: 1, Camera: flat, Exposure: new(float32), Skip: PassPost, AA: AAOff})
		return nil
	})
	for name, want := range map[string]mgl32.Vec3{"": red, "green": green, "blue": blue} {
		variant = name
		require.NoError(t, h.Advance(time.Second/10))
		assert.Equal(t, []mgl32.Vec3{blue, want}, seen(t, h, 0, 3))
	}
	variant = "pink"
	require.NoError(t, h.Advance(time.Second/10))
	assert.ErrorContains(t, h.Render(), `no variant is named "pink": the model has "green", "blue"`)
}
