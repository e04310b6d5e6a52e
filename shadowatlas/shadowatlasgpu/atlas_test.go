package shadowatlasgpu

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
	"github.com/sconce3d/sconce/shadowatlas"
)

var up = mgl32.Vec3{0, 1, 0}

type dice struct{ *rand.Rand }

func (d dice) between(low, high float32) float32 { return low + (high-low)*d.Float32() }

func (d dice) place(side, low, high float32) mgl32.Vec3 {
	return mgl32.Vec3{d.between(-side, side), d.between(low, high), d.between(-side, side)}
}

// yard is a floor at the height of a centre, and boxes on it and over it.
func yard(d dice, centre mgl32.Vec3, side float32) []box {
	boxes := []box{boxAt(centre.Sub(up.Mul(0.5)), mgl32.Vec3{side, 0.5, side}, shadowatlas.Stills)}
	for i := range 14 {
		boxes = append(boxes, boxAt(centre.Add(d.place(5, 0.3, 1.2)), mgl32.Vec3{0.4, 0.4, 0.5}, shadowatlas.Stills<<(i%2)))
	}
	return boxes
}

// agree compares answers on a floor with ray casts, wherever those are the same for a margin around the ray.
func agree(t *testing.T, boxes []box, questions []question, answers []float32, toLight func(mgl32.Vec3) mgl32.Vec3, margin func(mgl32.Vec3) float32) {
	t.Helper()
	var counts [2]int
	for i, q := range questions {
		shaded, across := 0, toLight(q.Point).Cross(mgl32.Vec3{0.1, 0.2, 1}).Normalize().Mul(margin(q.Point)/2)
		along := across.Cross(toLight(q.Point).Normalize())
		for k := range 25 {
			p := q.Point.Add(across.Mul(float32(k%5 - 2))).Add(along.Mul(float32(k/5 - 2)))
			if blocked(boxes[1:], p, toLight(p)) {
				shaded++
			}
		}
		if shaded%25 == 0 {
			counts[shaded/25]++
			require.InDelta(t, 1-shaded/25, answers[i], 0.03, "at %v", q.Point)
		}
	}
	assert.Greater(t, min(counts[0], counts[1]), len(questions)/40, "lit and shaded: %v", counts)
}

func TestLampsAgreeWithRayCasts(t *testing.T) {
	for name, c := range map[string]struct {
		direction mgl32.Vec3
		cone      float32
		centre    mgl32.Vec3
		moving    bool
	}{
		"point":                 {},
		"moving point, far out": {centre: mgl32.Vec3{5000, 100, -5000}, moving: true},
		"spot straight down":    {direction: mgl32.Vec3{0, -3, 0}, cone: 0.9},
		"slanting spot":         {direction: mgl32.Vec3{0.5, -1, -0.6}, cone: 0.6},
		"wide spot":             {direction: mgl32.Vec3{0.2, -1, 0}, cone: 1.5},
	} {
		t.Run(name, func(t *testing.T) {
			d, h := dice{rand.New(rand.NewPCG(1, 2))}, newHost(t, shadowatlas.Config{Size: 2048, MaxTile: 1024})
			boxes := yard(d, c.centre, 8)
			lamp := shadowatlas.Lamp{Position: c.centre.Add(up.Mul(3.5)), Direction: c.direction, OuterCone: c.cone, Intensity: 1, Moving: c.moving}
			h.SetLamp(3, lamp)
			h.render(shadowatlas.Frame{Views: []shadowatlas.View{looking(0, c.centre.Add(mgl32.Vec3{0, 5, 9}), c.centre)}}, boxes)
			var questions []question
			for len(questions) < 4000 {
				p := c.centre.Add(d.place(7, 0, 0))
				if c.cone == 0 || p.Sub(lamp.Position).Normalize().Dot(c.direction.Normalize()) > float32(math.Cos(float64(c.cone))) {
					questions = append(questions, question{Point: p, Normal: up, Word: h.Word(3), Lamp: lamp.Position, Direction: c.direction})
				}
			}
			// Three texels of a cube's face.
			agree(t, boxes, questions, h.ask(0, questions), lamp.Position.Sub, func(p mgl32.Vec3) float32 { return 3 * 2 / 337.0 * p.Sub(lamp.Position).Len() })
		})
	}
}

func TestEachViewHasItsOwnSunShadows(t *testing.T) {
	for _, toSun := range []mgl32.Vec3{{0, 1, 0}, {1, 2, -1}, {-1, 0.3, 0.2}} {
		d, h := dice{rand.New(rand.NewPCG(3, 4))}, newHost(t, shadowatlas.Config{Size: 4096})
		centres := []mgl32.Vec3{{-60, 0, 0}, {60, 0, 20}}
		boxes := slices.Concat(yard(d, centres[0], 150), yard(d, centres[1], 1)[1:])
		boxes = append(boxes, boxAt(centres[0].Add(toSun.Mul(40)), mgl32.Vec3{1, 0.1, 1}, shadowatlas.Stills)) // far outside the view
		h.SetSun(0, toSun.Mul(-1))
		var frame shadowatlas.Frame
		for i, centre := range centres {
			frame.Views = append(frame.Views, looking(uint64(i), centre.Add(mgl32.Vec3{0, 6, 8}), centre))
		}
		h.render(frame, boxes)
		for view, centre := range centres {
			questions := make([]question, 4000)
			for i := range questions {
				questions[i] = question{Point: centre.Add(d.place(4, 0, 0)), Normal: up, IsSun: 1}
			}
			agree(t, boxes, questions, h.ask(view, questions),
				func(mgl32.Vec3) mgl32.Vec3 { return toSun.Mul(1000) }, func(mgl32.Vec3) float32 { return 0.15 })
		}
	}
}

// A thin rail's shadow is dark in one cascade and faint in the next, so a border that jumps would show.
func TestCascadesBlendWithoutPopsAsTheCameraMoves(t *testing.T) {
	h := newHost(t, shadowatlas.Config{Size: 1024})
	boxes := []box{boxAt(up.Mul(-0.5), mgl32.Vec3{200, 0.5, 200}, shadowatlas.Stills), boxAt(up, mgl32.Vec3{0.05, 0.05, 50}, shadowatlas.Stills)}
	h.SetSun(0, up.Mul(-1))
	questions := make([]question, 200)
	for i := range questions {
		questions[i] = question{Point: mgl32.Vec3{0, 0, -float32(i) / 10}, Normal: up, IsSun: 1}
	}
	var first, before []float32
	var jump, drift float32
	for step := range 40 {
		eye := mgl32.Vec3{0, 2, -0.03 * float32(step)}
		h.render(shadowatlas.Frame{Views: []shadowatlas.View{looking(0, eye, eye.Add(mgl32.Vec3{0, 0, -1}))}}, boxes)
		now := h.ask(0, questions)
		if step == 0 {
			first, before = now, now
		}
		for i := range now {
			jump, drift = max(jump, mgl32.Abs(now[i]-before[i])), max(drift, mgl32.Abs(now[i]-first[i]))
		}
		before = now
	}
	assert.Greater(t, drift, float32(0.3))
	assert.Less(t, jump, drift/10)
}

// Neighbouring tiles that are black, and the corners of the cube, are where a filter would stray.
func TestARoomIsLitInsideAndDarkOutside(t *testing.T) {
	d, h := dice{rand.New(rand.NewPCG(5, 6))}, newHost(t, shadowatlas.Config{Size: 1024, MaxTile: 256})
	var boxes []box
	for axis := range 3 {
		centre, half := mgl32.Vec3{}, mgl32.Vec3{2.2, 2.2, 2.2}
		centre[axis], half[axis] = 2.1, 0.1
		boxes = append(boxes, boxAt(centre, half, shadowatlas.Stills), boxAt(centre.Mul(-1), half, shadowatlas.Stills))
	}
	at := mgl32.Vec3{0.3, -0.2, 0.1}
	for i := range 8 {
		h.SetLamp(i, shadowatlas.Lamp{Position: mgl32.Vec3{2.1}, Intensity: 1}) // inside a wall
	}
	h.RemoveLamp(2)
	h.SetLamp(2, shadowatlas.Lamp{Position: at, Intensity: 1})
	h.render(shadowatlas.Frame{}, boxes)
	var questions []question
	for i := range 6000 {
		q := question{Point: d.place(1.9, -1.9, 1.9), Word: h.Word(2), Lamp: at}
		side := float32(i/3%2*2 - 1)
		q.Point[i%3], q.Normal[i%3] = side*(2+0.4*float32(i/3000)), -side
		questions = append(questions, q)
	}
	answers := h.ask(0, questions)
	assert.Greater(t, slices.Min(answers[:3000]), float32(0.97))
	assert.Zero(t, slices.Max(answers[3000:]))
}

func TestCachedEqualsFresh(t *testing.T) {
	config := shadowatlas.Config{Size: 1024, MaxTile: 128}
	for seed := range uint64(4) {
		d, cached, fresh := dice{rand.New(rand.NewPCG(seed, 7))}, newHostOf(t, config, seed == 1), newHostOf(t, config, seed == 1)
		cached.atlas.canvas.most = 10_000 // so that it is used many times in a plan, and faces are cut up
		boxes, lamps := yard(d, mgl32.Vec3{}, 8), make([]shadowatlas.Lamp, 4+12*seed)
		if seed%2 == 0 {
			cached.atlas.Sift, cached.atlas.sifter.least = true, 1
		}
		set := func(i int) {
			lamps[i] = shadowatlas.Lamp{Position: d.place(6, 2, 4), Direction: d.place(1, -2, -1).Mul(float32(i % 2)), OuterCone: 0.8, Range: d.between(3, 9), Intensity: 1}
			cached.SetLamp(i, lamps[i])
			fresh.SetLamp(i, lamps[i])
		}
		for i := range lamps {
			set(i)
		}
		view, saved := looking(0, mgl32.Vec3{0, 5, 9}, mgl32.Vec3{}), 0
		for step := range 30 {
			var frame shadowatlas.Frame
			note := func(b box) {
				if b.kind == shadowatlas.Stills {
					frame.StillsChanged = append(frame.StillsChanged, b.Box)
				} else if b.kind == shadowatlas.Movers {
					frame.MoversChanged = append(frame.MoversChanged, b.Box)
				}
			}
			switch b := &boxes[1+d.IntN(len(boxes)-1)]; step % 10 {
			case 0:
				sun := d.place(1, -2, -0.5)
				cached.SetSun(0, sun)
				fresh.SetSun(0, sun)
			case 3:
				set(d.IntN(len(lamps)))
			case 6:
				view = looking(0, d.place(9, 1, 5), mgl32.Vec3{})
			default: // it moves, and may be hidden or change its kind
				note(*b)
				*b = boxAt(d.place(6, 0.3, 1.5), d.place(0.2, 0, 0).Add(mgl32.Vec3{0.4, 0.3, 0.4}), shadowatlas.Casters(d.IntN(3)))
				note(*b)
			}
			frame.Views = []shadowatlas.View{view}
			saved -= len(cached.render(frame, boxes).Draws)
			frame.Redraw = true
			saved += len(fresh.render(frame, boxes).Draws)

			questions := make([]question, 8000)
			for i := range questions {
				k := i % len(lamps)
				questions[i] = question{Point: d.place(7, 0, 0), Normal: up, Word: cached.Word(k), Lamp: lamps[k].Position, Direction: lamps[k].Direction, IsSun: uint32(i / 6000)}
				if questions[i].IsSun == 0 && questions[i].Point.Sub(lamps[k].Position).Len() > lamps[k].Range {
					questions[i].Word = 0
				}
				require.Equal(t, fresh.Word(k), cached.Word(k))
			}
			want := fresh.ask(0, questions)
			require.Zero(t, slices.Min(want))
			for i, got := range cached.ask(0, questions) {
				if got != want[i] {
					t.Fatalf("seed %d, step %d: %v, not %v, for %+v", seed, step, got, want[i], questions[i])
				}
			}
		}
		assert.Greater(t, saved, 30*len(lamps))
	}
}

func TestLayouts(t *testing.T) {
	wgsltest.SameLayout[shadowatlas.Cascades](t, shadowatlas.Shader(wgsl.Slot{}), "ShadowatlasSun")
	wgsltest.SameLayout[caster](t, shadowatlas.CasterShader(0), "ShadowatlasDraw")
	wgsltest.SameLayout[reset](t, siftShader(), "Reset")
	wgsltest.SameLayout[area](t, siftShader(), "Area")
	wgsltest.SameLayout[job](t, siftShader(), "Job")
	wgsltest.SameLayout[move](t, canvasShader(), "Move")
	wgsltest.SameLayout[step](t, canvasShader(), "Step")
}
