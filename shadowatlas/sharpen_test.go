package shadowatlas

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAStillLampSharpensAsTheCameraNearsAndNoOtherIsDrawnAgain(t *testing.T) {
	for _, side := range []int{7, 20, 32, 50} {
		p, frame := sunny(t, Config{}), overview()
		spots(p, side, false)
		p.Plan(frame)
		first := p.lamp(0)
		distant, sharpest, draws := first.word.Tile().Size, 0, 0
		for step := range 200 {
			eye := first.position.Add(mgl32.Vec3{float32(step)/5 - 20, -2, -1})
			frame.Views = looking(eye, eye.Add(mgl32.Vec3{1, 0, 0}))
			for _, d := range p.Plan(frame).Draws {
				if !d.Sun {
					draws++
					require.Less(t, distance(d.Origin, eye), float32(16), "%d lamps, step %d", side*side, step)
				}
			}
			sharpest = max(sharpest, first.word.Tile().Size)
		}
		assert.Less(t, distant, 1024)
		assert.Equal(t, 1024, sharpest)
		assert.Less(t, draws, side, "%d lamps", side*side)
		p.Plan(overview())
		assert.Less(t, first.word.Tile().Size, 1024, "once the camera has left")
	}
}
