package engine

import (
	"flag"
	"image"
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/framebuf"
)

const fastFrame = time.Second / 144

// The same cases every run, unless -rapid.seed asks for others.
func init() { _ = flag.Set("rapid.seed", "1") }

func TestSteadyMotionTakesEqualSteps(t *testing.T) {
	e := quiet(10)
	quad := e.Add(glowing(red))
	h := start(t, e, 1, 1, func(t *Tick) error {
		seconds := float32(t.Time)
		t.Draw(Draw{ID: 1, Transform: asset.At(0, 0, -3*seconds)})
		t.Draw(Draw{ID: 2, Parent: 1, Model: quad, Transform: wall(0, -5-7*seconds)})
		t.View(View{ID: 1, Camera: flat, Transform: asset.At(0, 0, 20*seconds), Debug: DebugDepth})
		return nil
	})
	last := distance(t, h)
	for range 50 {
		require.NoError(t, h.Advance(fastFrame))
		now := distance(t, h)
		require.InEpsilon(t, 30*fastFrame.Seconds(), now-last, 0.01)
		last = now
	}
}

func TestSpawnsAndTeleportsAreNeverOnTheWay(t *testing.T) {
	e := quiet(10)
	quad := e.Add(glowing(red))
	h := start(t, e, 1, 1, func(t *Tick) error {
		t.View(View{Camera: flat, Debug: DebugDepth})
		if place := []float32{0, 10, 50, 0, 90, 90}[t.Index]; place > 0 {
			t.Draw(Draw{ID: 1, Transform: asset.At(0, 0, -place), Teleport: t.Index == 2})
			t.Draw(Draw{ID: 2, Parent: 1, Model: quad, Transform: wall(0, -place)})
		}
		return nil
	})
	var distances []float64
	for range 60 {
		if d := math.Round(distance(t, h)*100) / 100; len(distances) == 0 || d != distances[len(distances)-1] {
			distances = append(distances, d)
		}
		require.NoError(t, h.Advance(fastFrame))
	}
	assert.Equal(t, []float64{0, 20, 100, 0, 180}, distances)
}

// Each light's x is the tick, and its y changes whenever it jumps. Its z is its id.
func TestJumpsSurviveSkippedTicks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := quiet(1)
		tick, in := &Tick{engine: e}, &interpolator{}
		var jumps [5]float32
		var history [][5]float32
		game := func(tick *Tick) error {
			for _, id := range rapid.Permutation([]ID{1, 2, 3, 4}).Draw(t, "order") {
				fate := rapid.SampledFrom([]string{"walk", "walk", "walk", "teleport", "vanish"}).Draw(t, "fate")
				if fate != "walk" {
					jumps[id]++
				}
				if fate != "vanish" {
					tick.Draw(Draw{ID: id, Transform: asset.At(float32(tick.Index), jumps[id], 0), Teleport: fate == "teleport"})
					tick.Light(Light{ID: id, Parent: id, Transform: asset.At(0, 0, float32(id))})
				}
			}
			history = append(history, jumps)
			for id := range ID(5) {
				if tick.draws.named.Present(id) == nil {
					history[tick.Index][id] = -1
				}
			}
			return nil
		}
		for index := range uint64(12) {
			step := framebuf.Loop{Hz: 1}.Step(index)
			require.NoError(t, tick.run(game, step))
			if rapid.Bool().Draw(t, "skipped") {
				continue
			}
			span, _ := e.timeline.At(step.Time - time.Second/2)
			require.NoError(t, in.fill(span, image.Pt(1, 1), nil))
			for _, light := range in.Lights {
				x, y, id := light.Transform.Col(3).Vec3().Elem()
				require.Equal(t, jumps[int(id)], y)
				want := float64(index)
				if index > 0 && span.Previous != span.Latest && history[span.Previous.tick][int(id)] == y {
					want -= 0.5
				}
				require.InDelta(t, want, x, 1e-5)
			}
		}
	})
}

func TestRotationTakesTheShortWay(t *testing.T) {
	a, b := asset.At(0, 0, 0).Turned(3, 0), asset.At(0, 0, 0).Turned(-3, 0)
	assert.InDelta(t, 0, mixTransform(&a, &b, 0.5).Forward().Sub(mgl32.Vec3{0, 0, 1}).Len(), 1e-5)
}

func TestPosesBlendButDoNotRewind(t *testing.T) {
	walk := func(seconds float64) asset.Play { return asset.Play{Clip: "walk", Seconds: seconds} }
	run := func(seconds float64) asset.Play { return asset.Play{Clip: "run", Seconds: seconds} }
	for name, c := range map[string]struct{ a, b, want asset.Pose }{
		"playing":       {asset.Pose{Play: walk(1)}, asset.Pose{Play: walk(1.25)}, asset.Pose{Play: walk(1.125)}},
		"started again": {asset.Pose{Play: walk(9)}, asset.Pose{Play: walk(0)}, asset.Pose{Play: walk(0)}},
		"cut":           {asset.Pose{Play: walk(1)}, asset.Pose{Play: run(1.25)}, asset.Pose{Play: run(1.25)}},
		"fade begins":   {asset.Pose{Play: walk(1)}, asset.Pose{Play: run(0), From: walk(1.25), Fade: 0.5}, asset.Pose{Play: run(0), From: walk(1.125), Fade: 0.75}},
		"fade ends":     {asset.Pose{Play: run(1), From: walk(2), Fade: 0.5}, asset.Pose{Play: run(1.25)}, asset.Pose{Play: run(1.125), From: walk(2), Fade: 0.25}},
	} {
		assert.Equal(t, c.want, mixPose(c.a, c.b, 0.5, 0.25), name)
	}
}
