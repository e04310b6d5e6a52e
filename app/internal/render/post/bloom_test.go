package post

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/gpu/gputest"
)

const (
	bloomShare = 0.03
	// Over this grey the tone mapper only subtracts 0.04, so a picture gives back the light added to it.
	backdrop = 0.125
)

// glow returns the light that bloom adds to each pixel of a backdrop, around a square lamp.
func (r *rig) glow(left, top, side int, radiance float64) func(x, y int) float64 {
	r.upload(func(x, y int) texel {
		if x >= left && x < left+side && y >= top && y < top+side {
			return surface(radiance)
		}
		return surface(backdrop)
	})
	picture := r.display(settings{Exposure: new(float32), Look: r.look, Dither: true})
	gputest.KeepOnFailure(r.t, "bloom", picture)
	return func(x, y int) float64 { return linear(picture.RGBAAt(x, y).R) + 0.04 - backdrop }
}

func TestBloomSpreadsItsShareAroundTheSource(t *testing.T) {
	checkSpread(t, 203, 181)
	checkSpread(t, 431, 419) // whose second level is too large for one workgroup
}

func checkSpread(t *testing.T, width, height int) {
	const side, radiance = 4, 120.0
	r := newRig(t, width, height)
	r.look = blooming
	for shift := range 5 {
		left, top := width/2-4+shift, height/2-shift
		glow := r.glow(left, top, side, radiance)
		var total, momentX, momentY, far float64
		for i := range width * height {
			x, y := i%width, i/width
			dx, dy := float64(x-left)-1.5, float64(y-top)-1.5
			light := glow(x, y)
			if max(math.Abs(dx), math.Abs(dy)) < side/2 {
				light = glow(left-1, top+1) // the lamp hides the glow, which is nearly level here
			}
			total += light
			if math.Hypot(dx, dy) < 20 {
				momentX, momentY = momentX+light*dx, momentY+light*dy
			} else {
				far += light
			}
		}
		assert.InEpsilon(t, bloomShare*side*side*(radiance-backdrop), total, 0.03)
		assert.Less(t, math.Hypot(momentX, momentY)/(total-far), 0.25, "the glow is centred on the lamp")
		assert.Greater(t, far/total, 0.3, "the glow is wide")
	}
}

func TestBloomTakesFromTheSourceWhatItSpreads(t *testing.T) {
	r := newRig(t, 64, 64)
	for _, strength := range []float64{0, 1, 8} {
		r.look.Bloom = float32(strength)
		assert.InDelta(t, (1-strength*bloomShare)*(0.75-backdrop), r.glow(30, 30, 1, 0.75)(30, 30), 0.007, "at %v", strength)
	}
}

func TestAFireflyBarelyGlows(t *testing.T) {
	r := newRig(t, 64, 64)
	r.look = blooming
	assert.Less(t, r.glow(30, 30, 1, 65504)(31, 30), 0.02)
}
