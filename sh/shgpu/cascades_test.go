package shgpu

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/trace"
)

// glowingRoom returns the walls of a room, under a sky that is twenty times brighter than its radiance of 1.
func (l *lab) glowingRoom(inside mgl32.Vec3) (walls map[trace.InstanceID][2]mgl32.Vec3) {
	l.setSky(sh.Panorama{Width: 1, Height: 1, Pixels: []mgl32.Vec3{grey(20)}})
	walls = map[trace.InstanceID][2]mgl32.Vec3{}
	for face := range 6 {
		centre, size := none, inside.Add(grey(0.4))
		centre[face%3], size[face%3] = float32(1-face/3*2)*(inside[face%3]+0.2)/2, 0.2
		walls[l.box(centre, size, grey(0.2), grey(0.8))] = [2]mgl32.Vec3{centre, size}
	}
	return walls
}

func (l *lab) updateFrom(eye mgl32.Vec3) {
	l.probes.Follow(sh.Eye{Position: mgl32.TransformCoordinate(eye, l.worldFromLab)})
	l.update()
}

// allNear checks that all but a hundredth of the spots have a radiance of 1.
func (l *lab) allNear(spots []spot, tolerance float64, when string) {
	got := l.radiance(spots...)[0]
	slices.Sort(got)
	require.InDelta(l, 1, got[len(got)/100], tolerance, when)
	require.InDelta(l, 1, got[len(got)-1-len(got)/100], tolerance, when)
}

func TestCascadesLightARoomFarAwayAsTheEyeWalksAndRides(t *testing.T) {
	l, inside := newLab(t, mgl32.Vec3{9000, 0, -4000}, mgl32.QuatIdent()), mgl32.Vec3{5, 2.6, 5}
	walls, spots := l.glowingRoom(inside), onWalls(none, inside, 600)
	far := sh.GridOf(sh.Box{Size: grey(4)}, 8)
	require.NoError(t, l.probes.SetCascaded([]sh.Grid{far}))
	l.updateFrom(none)
	assert.False(t, l.probes.Ready())
	for range 13 {
		l.updateFrom(none)
	}
	l.allNear(spots, 0.08, "once faded in")

	for step := range 5 {
		l.updateFrom(mgl32.Vec3{0.3, 0.1, -0.25}.Mul(float32(step)))
		l.allNear(spots, 0.08, "walking")
	}
	for range 5 {
		turn := mgl32.QuatRotate(0.1, upward)
		l.worldFromLab, l.rotation = l.worldFromLab.Mul4(mgl32.Translate3D(0.7, 0.3, 0)).Mul4(turn.Mat4()), l.rotation.Mul(turn)
		for id, wall := range walls {
			require.NoError(t, l.scene.Move(id, l.place(wall[0], wall[1])))
		}
		l.updateFrom(mgl32.Vec3{1.2, 0.4, -1})
		l.allNear(spots, 0.08, "riding")
	}
	l.updateFrom(mgl32.Vec3{1.2, 0.4, -1})
	assert.True(t, l.probes.Ready())

	baked, err := l.probes.Read()
	require.NoError(t, err)
	assert.Equal(t, []sh.Grid{far}, baked.Grids)
	assert.Len(t, baked.Probes, 8)
}

func TestTheLightOfAReplacedSceneIsGoneAtOnce(t *testing.T) {
	l, spots := plainLab(t), onWalls(none, grey(3), 100)
	t.Run("the old level", func(t *testing.T) {
		old := plainLab(t)
		old.room(grey(3), 0.2, grey(0.5), grey(100))
		old.converge(l.grid(grey(3.4), 64))
	})
	l.room(grey(3), 0.2, grey(0.5), grey(0.5))
	l.update()
	assert.False(t, l.probes.Ready())
	for range 9 {
		assert.Less(t, slices.Max(l.radiance(spots...)[0]), float32(1.1))
		l.update()
	}
	assert.InEpsilon(t, 1, average(l.radiance(spots...)[0]), 0.03)
}

func TestLightIsReadyAlthoughATorchFlickers(t *testing.T) {
	l, spots := plainLab(t), onWalls(none, grey(3), 300)
	l.room(grey(3), 0.2, grey(0.5), none)
	require.NoError(t, l.probes.SetGrids([]sh.Grid{l.grid(grey(3.4), 125)}))
	for frame := 0; !l.probes.Ready(); frame++ {
		require.Less(t, frame, 30)
		l.lamp(none, 10+float32(frame%3-1))
		l.update()
	}
	assert.Less(t, l.probes.Progress(), float32(1))
	ready := average(l.radiance(spots...)[0])
	l.lamp(none, 10)
	l.converge(l.grid(grey(3.4), 125))
	assert.InEpsilon(t, average(l.radiance(spots...)[0]), ready, 0.03, "the light is that of a steady torch")
}
