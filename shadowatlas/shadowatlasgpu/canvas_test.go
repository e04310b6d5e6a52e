package shadowatlasgpu

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/shadowatlas"
)

func TestAComputedAtlasGivesTheSameShadows(t *testing.T) {
	var answers [2][]float32
	for i := range answers {
		d, h := dice{rand.New(rand.NewPCG(1, 2))}, newHostOf(t, shadowatlas.Config{Size: 1024}, i == 1)
		h.SetLamp(0, shadowatlas.Lamp{Position: overhead, Intensity: 1})
		h.SetSun(0, mgl32.Vec3{1, -2, 0.5})
		h.render(shadowatlas.Frame{Views: []shadowatlas.View{looking(0, mgl32.Vec3{0, 5, 9}, mgl32.Vec3{})}}, yard(d, mgl32.Vec3{}, 8))
		questions := make([]question, 4000)
		for k := range questions {
			questions[k] = question{Point: d.place(6, 0, 0), Normal: up, Word: h.Word(0), Lamp: overhead, IsSun: uint32(k % 2), Radius: 0.05 * float32(k/2%2)}
		}
		answers[i] = h.ask(0, questions)
	}
	require.Zero(t, slices.Min(answers[0]))
	assert.InDeltaSlice(t, answers[0], answers[1], 0.02)
}

func TestSunsTakeOnlyWhatTheyCoverAndKeepItAsTheAtlasGrows(t *testing.T) {
	for _, computed := range []bool{false, true} {
		d, h := dice{rand.New(rand.NewPCG(1, 2))}, newHostOf(t, shadowatlas.Config{Size: 2048, MaxTile: 256}, computed)
		boxes := slices.DeleteFunc(yard(d, mgl32.Vec3{}, 8), func(b box) bool { return b.kind == shadowatlas.Movers })
		frame := shadowatlas.Frame{Views: []shadowatlas.View{looking(0, mgl32.Vec3{0, 5, 9}, mgl32.Vec3{})}}
		questions := make([]question, 1000)
		for k := range questions {
			questions[k] = question{Point: d.place(6, 0, 0), Normal: up, IsSun: 1, Radius: 0.05 * float32(k%2)}
		}
		h.SetSun(0, mgl32.Vec3{1, -2, 0.5})
		h.render(frame, boxes)
		want := h.ask(0, questions)
		require.Zero(t, slices.Min(want))
		assert.Equal(t, extent{image.Pt(512, 512), 1}, h.atlas.texture.extent)

		h.SetLamp(0, shadowatlas.Lamp{Position: overhead, Intensity: 1})
		require.False(t, slices.ContainsFunc(h.render(frame, boxes).Draws, func(d shadowatlas.Draw) bool { return d.Sun }))
		assert.Equal(t, extent{image.Pt(2048, 1024), 2}, h.atlas.texture.extent)
		assert.InDeltaSlice(t, want, h.ask(0, questions), 1e-6)
	}
}

func TestACanvasGrowsOnlyForLampsThatKeepTakingTurns(t *testing.T) {
	var c canvas
	c.init(gputest.Scope(t))
	face := image.Rect(0, 0, 1024, 1024)
	draws := slices.Repeat([]shadowatlas.Draw{{Viewport: face, Scissor: face}}, 12)
	for range crowdedPlans {
		assert.Equal(t, usualCanvas, c.wanted(draws))
	}
	room := c.wanted(draws)
	for _, patch := range appendPatches(nil, draws, room)[1:] {
		assert.Positive(t, patch.First, "one turn has them all")
	}
	assert.Equal(t, largestCanvas, c.wanted(slices.Repeat(draws, 3)))
}
