package script

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/asset"
)

// slide goes through xs, one a second.
func slide(repeat Repeat, interpolation Interpolation, xs ...float32) *Thing {
	track := Track{Property: Position}
	for i, x := range xs {
		track.Keys = append(track.Keys, Key{float64(i), mgl32.Vec3{x}})
	}
	timeline := &Timeline{Tracks: []Track{track}, Seconds: float64(len(xs) - 1), Repeat: repeat, Interpolation: interpolation}
	return &Thing{Transform: asset.At(0, 0, 0), Move: timeline}
}

func TestTimelines(t *testing.T) {
	times := []float64{-0.25, 0.25, 1, 1.5, 2.25, 1e9 + 0.25}
	for thing, want := range map[*Thing][]float32{
		slide(Loop, Linear, 0, 32, 64):   {56, 8, 32, 48, 8, 8},
		slide(Bounce, Linear, 0, 32, 64): {8, 8, 32, 48, 56, 8},
		slide(Once, Ease, 0, 32, 64):     {0, 5, 32, 48, 64, 64},
		slide(Loop, Step, 0, 32, 64):     {32, 0, 32, 32, 0, 0},
	} {
		for i, seconds := range times {
			assert.Equal(t, want[i], thing.At(seconds).Transform.Position.X(), "at %v of %v", seconds, want)
		}
	}
}

func TestTheTakeChangesOnlyAtAJump(t *testing.T) {
	jumps := func(parent *Thing) (at []float64) {
		child := &Thing{Parent: parent}
		for i := range 16 {
			if seconds := float64(i) / 4; child.At(seconds).Segment != child.At(seconds+0.25).Segment {
				at = append(at, seconds+0.25)
			}
		}
		return at
	}
	assert.Equal(t, []float64{2, 4}, jumps(slide(Loop, Linear, 0, 1, 2)))
	assert.Equal(t, []float64{1, 2, 3, 4}, jumps(slide(Loop, Step, 0, 1, 0)))
	assert.Empty(t, jumps(slide(Loop, Linear, 0, 1, 0)))
	assert.Empty(t, jumps(slide(Bounce, Ease, 0, 1, 2)))
}

func TestAChildStandsWhereTheMatricesPutIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	number := func() float32 { return 6*random.Float32() - 3 }
	vector := func() mgl32.Vec3 { return mgl32.Vec3{number(), number(), number()} }
	for range 100 {
		degrees, scale := vector().Mul(100), number()
		parent := asset.Transform{Position: vector(), Rotation: Euler(degrees), Scale: mgl32.Vec3{scale, scale, scale}}
		child := asset.Transform{Position: vector(), Rotation: Euler(vector()), Scale: vector()}
		x, y, z := degrees.Mul(mgl32.DegToRad(1)).Elem()
		want := mgl32.Translate3D(parent.Position.Elem()).Mul4(mgl32.HomogRotate3DY(y)).Mul4(mgl32.HomogRotate3DX(x)).Mul4(mgl32.HomogRotate3DZ(z)).
			Mul4(mgl32.Scale3D(scale, scale, scale)).Mul4(child.Matrix())
		got := child.In(parent).Matrix()
		assert.InDeltaSlice(t, want[:], got[:], 1e-4)
	}
}
