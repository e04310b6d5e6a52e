package decalfxgpu

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/decalfx"
)

func TestChangesAreJustThoseThatAlterShadows(t *testing.T) {
	at := func(x float32, layers decalfx.Layers) decalfx.Projector {
		return decalfx.Projector{WorldFromShape: mgl32.Translate3D(x, 0, 0), Layers: layers}
	}
	listeners := []decalfx.Listener{
		{Effect: parse(t, cut)},
		{Effect: parse(t, `fn vertex(in: DecalVertex) -> vec3f { return vec3f(decal_time()); }`), Layer: 1},
		{Effect: parse(t, `fn surface(in: DecalFragment, s: DecalSurface) -> DecalSurface { _ = decal_time(); return s; }`), Layer: 2},
	}
	hole, wave, tint, other := at(10, 1), at(20, 2), at(30, 4), at(40, 1)
	d := newDecals(t)
	step := func(why string, seconds float32, projectors []decalfx.Projector, want ...float32) {
		require.NoError(t, d.Set(decalfx.Frame{Projectors: projectors, Listeners: listeners, Seconds: seconds}))
		var got []float32
		for _, c := range d.Changes() {
			assert.Equal(t, vec3{2, 2, 2}, c.Bounds.Size())
			got = append(got, c.Bounds.Min[0]+1)
		}
		assert.ElementsMatch(t, want, got, why)
	}
	type list = []decalfx.Projector
	step("appearing", 0, list{hole, wave, tint, other}, 10, 20, 40)
	step("still", 0, list{hole, wave, tint, other})
	step("time", 1, list{hole, wave, tint, other}, 20)
	step("moving", 1, list{at(11, 1), wave, at(31, 4), other}, 10, 11)
	step("vanishing", 1, list{wave, other}, 11)
	step("reordering", 1, list{other, wave}, 20, 40)
	listeners[0].Params = decalfx.Params{}.With("edge", 1)
	step("a parameter", 1, list{other, wave}, 40)
	faded := other
	faded.Fade = 0.5
	step("a twin in one place", 1, list{other, faded, other, wave}, 40, 40)
	step("the upper twins", 1, list{faded, wave}, 40, 40)
	step("changing in place", 1, list{other, wave}, 40, 40)
	listeners = listeners[:1]
	step("a listener leaving", 1, list{other, wave}, 20)
	step("nobody listening", 2, list{other, at(21, 2)})
}

func TestAStillFrameUploadsOnlyTheTime(t *testing.T) {
	d := newDecals(t)
	view, err := d.NewView()
	require.NoError(t, err)
	frame := decalfx.Frame{Projectors: field(100, 1, 0.5)}
	sent := func() int {
		before := d.BytesUploaded()
		frame.Seconds++
		require.NoError(t, d.Set(frame))
		slices, err := view.Plan(overField, 64, 36, 1)
		require.NoError(t, err)
		require.Len(t, slices, 1)
		return int(d.BytesUploaded() - before)
	}
	require.Greater(t, sent(), 4*decalfx.ImageSize*decalfx.ImageSize, "the image")
	require.Equal(t, 16, sent())
	frame.Projectors[7].Fade = 0.5
	require.Greater(t, sent(), 100*16, "the table")
	require.Equal(t, 16, sent())
}
