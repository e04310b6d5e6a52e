package shadowatlasgpu

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/shadowatlas"
)

// The plate's edge runs along Z, and slants across the texels of a light that is turned a little.
func TestAStraightEdgeHasNoSawtoothUpClose(t *testing.T) {
	const places, across, width = 80, 100, 0.5
	for name, light := range map[string]question{
		"spot": {Lamp: overhead, Direction: mgl32.Vec3{0.35, -1, -0.2}},
		"sun":  {Lamp: mgl32.Vec3{0.1, 1, 0.02}, IsSun: 1},
	} {
		h := newHost(t, shadowatlas.Config{Size: 1024})
		askAlongX(h, light, []box{plate(0, 3, 0.5)}, []float32{0})
		// wobble is how far the edge strays, in metres, and ripple how much the light varies along it.
		measure := func(pixelWidth float32) (wobble, ripple float32) {
			var questions []question
			for _, z := range steps(-0.7, 0.7, places) {
				for _, x := range steps(-width/2, width/2, across) {
					questions = append(questions, light)
					q := &questions[len(questions)-1]
					q.Point, q.Normal, q.Word, q.PixelWidth = mgl32.Vec3{x, 0, z}, up, h.Word(0), pixelWidth
				}
			}
			edges, answers := make([]float32, places), h.ask(0, questions)
			for i, lit := range answers {
				edges[i/across] += lit * width / across
				for k := i % across; k < i; k += across {
					ripple = max(ripple, mgl32.Abs(lit-answers[k]))
				}
			}
			return slices.Max(edges) - slices.Min(edges), ripple
		}
		plain, _ := measure(0)
		straightened, ripple := measure(0.001)
		assert.Less(t, straightened, plain/2, name)
		assert.Less(t, ripple, float32(0.07), name)
	}
}

func TestAShadowThatFadesKeepsItsStraightEdge(t *testing.T) {
	const strengthBit, strengths, strength = 27, 31, 10 // a word ends with its strength
	h := newHost(t, shadowatlas.Config{Size: 1024})
	light := question{Lamp: overhead, Direction: mgl32.Vec3{0.35, -1, -0.2}, Normal: up, PixelWidth: 0.001}
	askAlongX(h, light, []box{plate(0, 3, 0.5)}, []float32{0})
	across := func(word shadowatlas.Word) []float32 {
		var questions []question
		for i, x := range steps(-0.25, 0.25, 200) {
			light.Point, light.Word = mgl32.Vec3{x, 0, float32(i%7) / 10}, word
			questions = append(questions, light)
		}
		return h.ask(0, questions)
	}
	want := across(h.Word(0))
	assert.Equal(t, [2]float32{0, 1}, [2]float32{slices.Min(want), slices.Max(want)})
	for i, lit := range want {
		want[i] = 1 - (1-lit)*strength/strengths
	}
	assert.InDeltaSlice(t, want, across(h.Word(0)%(1<<strengthBit)|strength<<strengthBit), 1e-4)
}

// Posts about a texel apart are the worst: drawn along the texels, they would be all there or all gone for metres.
func TestAFineFenceCastsAnEvenShadow(t *testing.T) {
	t.Run("sun", func(t *testing.T) { testFence(t, question{Lamp: mgl32.Vec3{0, 1, 1}, IsSun: 1}, 0, 0.15) })
	// Its texels are as large as the sun's across the posts, and longer along them. The posts fan out, so some meet the texels' diagonal.
	t.Run("spot", func(t *testing.T) {
		testFence(t, question{Lamp: mgl32.Vec3{0, 2.5, 4.7}, Direction: mgl32.Vec3{0, -0.3, -1}}, 0.4, 0.2)
	})
}

// testFence measures stretches of the shadow that are 0.3 m wide, and have a length along the posts.
func testFence(t *testing.T, light question, length float32, slack float64) {
	for _, apart := range []float32{0.03, 0.035, 0.04, 0.045, 0.05, 0.06} {
		h := newHost(t, shadowatlas.Config{Size: 1024})
		boxes := []box{boxAt(up.Mul(-0.6), mgl32.Vec3{100, 0.1, 100}, shadowatlas.Stills)}
		for x := float32(-2); x < 2; x += apart {
			boxes = append(boxes, boxAt(mgl32.Vec3{x, 1, 0.7}, mgl32.Vec3{apart / 4, 1, 0.002}, shadowatlas.Stills))
		}
		askAlongX(h, light, boxes, []float32{0})
		var questions []question
		for i, x := range steps(-1.2, 1.2, 400) {
			light.Point, light.Normal, light.Word = mgl32.Vec3{x, 0, -length * float32(i%10) / 10}, up, h.Word(0)
			questions = append(questions, light)
		}
		var stretches []float32
		for lit := range slices.Chunk(h.ask(0, questions), 50) {
			var mean float32
			for _, share := range lit {
				mean += share / 50
			}
			stretches = append(stretches, mean)
		}
		assert.InDeltaSlice(t, slices.Repeat([]float32{0.5}, len(stretches)), stretches, slack, "%v m apart", apart)
	}
}

// Under a lamp no weave is left either: each point has the fence's mean.
func TestALampShowsNoMoireUnderAFence(t *testing.T) {
	for name, light := range map[string]question{
		"a point before it": {Lamp: mgl32.Vec3{0, 2.5, 4.7}},
		"a point beside it": {Lamp: mgl32.Vec3{4.7, 2.5, 0}},
		"a spot":            {Lamp: mgl32.Vec3{0, 2.5, 4.7}, Direction: mgl32.Vec3{0, -0.1, -1}},
	} {
		place := func(along, up, out float32) mgl32.Vec3 {
			if light.Lamp[0] != 0 {
				return mgl32.Vec3{out, up, along}
			}
			return mgl32.Vec3{along, up, out}
		}
		h := newHost(t, shadowatlas.Config{Size: 1024})
		texel := float32(0.087) // its width at the fence
		if light.Direction != (mgl32.Vec3{}) {
			texel = 0.042
		}
		for _, texels := range []float32{0.5, 0.7, 1, 1.15, 1.3} {
			apart := texels * texel
			boxes := []box{boxAt(up.Mul(-0.6), mgl32.Vec3{100, 0.1, 100}, shadowatlas.Stills)}
			for x := float32(-2); x < 2; x += apart {
				boxes = append(boxes, boxAt(place(x, 1, 0.7), place(apart/4, 1, 0.002), shadowatlas.Stills))
			}
			h.RemoveLamp(0)
			askAlongX(h, light, boxes, []float32{0})
			var questions []question
			for i, x := range steps(-1, 1, 400) {
				light.Point, light.Normal, light.Word, light.PixelWidth = place(x, 0, -1-0.1*float32(i%10)), up, h.Word(0), 0.005
				questions = append(questions, light)
			}
			var squares float64
			for _, lit := range h.ask(0, questions) {
				squares += math.Pow(float64(lit)-0.5, 2)
			}
			assert.Less(t, math.Sqrt(squares/400), 0.1, "%s, %v m apart", name, apart)
		}
	}
}
