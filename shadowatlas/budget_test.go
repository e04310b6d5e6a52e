package shadowatlas

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestResizedShadowsStayUnderABudget(t *testing.T) {
	const lamps = 10
	p, frame := planner(t, Config{Budget: 7}), Frame{Scene: flat(100, 10)}
	for i := range lamps {
		p.SetLamp(i, Lamp{Position: mgl32.Vec3{float32(i) / 10, 3, 0}, Direction: down.Mul(float32(i % 2)), OuterCone: 0.7, Range: 4, Intensity: 1, Moving: true})
	}
	var sizes []int
	for stop, away := range []float32{200, 25, 200} {
		frame.Views = looking(mgl32.Vec3{0, 2, away}, mgl32.Vec3{})
		for plans := 0; len(p.Plan(frame).Draws) > 0; plans++ {
			require.Less(t, plans, 20)
			for i := 0; stop > 0 && i < lamps; i++ {
				require.NotZero(t, p.Word(i), "lamp %d, in plan %d at %v m", i, plans, away)
			}
		}
		sizes = append(sizes, p.Word(lamps-2).Tile().Size)
	}
	assert.Greater(t, sizes[1], max(sizes[0], sizes[2]))
}
