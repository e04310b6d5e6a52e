package ui

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestALineCoversWhatIsWithinItsRadiusOnce(t *testing.T) {
	r, random := newRig(t), rand.New(rand.NewPCG(1, 2))
	point := func() mgl32.Vec2 { return mgl32.Vec2{random.Float32()*80 - 16, random.Float32()*80 - 16} }
	for i := range 6 {
		from, step, radius := point(), point(), 0.5+3*random.Float32()
		if i < 2 {
			step[i] = 0
		}
		picture := r.paint(2, Element{Line: true, Position: from, Size: step, Radius: radius, Color: mgl32.Vec4{1, 1, 1, 0.5}})
		for y := range side {
			for x := range side {
				off := mgl32.Vec2{float32(x) + 0.5, float32(y) + 0.5}.Mul(0.5).Sub(from)
				away := off.Sub(step.Mul(mgl32.Clamp(off.Dot(step)/step.Dot(step), 0, 1))).Len()
				want := 127.5 * float64(mgl32.Clamp(2*(radius-away)+0.5, 0, 1))
				requirePixel(t, picture, x, y, want, want, want)
			}
		}
	}
}
