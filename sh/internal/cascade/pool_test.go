package cascade

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/trace"
)

var room = mgl32.Vec3{8, 3, 8}

// world is a scene of hollow boxes, and a pool that relights all its young in each update.
type world struct {
	*testing.T
	Pool
	scene *trace.Scene
	box   trace.Instance
	fixed []sh.Grid
}

func newWorld(t *testing.T) *world {
	w := &world{T: t, Pool: Pool{Cascades: make([]Cascade, sh.MaxCascades)}, scene: trace.NewScene()}
	var mesh trace.Mesh
	for face := range 6 {
		right, up, out := camera.CubeFace(face)
		for _, corner := range [][2]float32{{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}} {
			mesh.Indices = append(mesh.Indices, uint32(len(mesh.Positions)))
			mesh.Positions = append(mesh.Positions, out.Add(right.Mul(corner[0])).Add(up.Mul(corner[1])).Mul(0.5))
		}
	}
	var errs [2]error
	w.box.Mesh, errs[0] = w.scene.AddMesh(mesh)
	w.box.Material, errs[1] = w.scene.AddMaterial(trace.Material{Color: mgl32.Vec4{1, 1, 1, 1}})
	require.Equal(t, [2]error{}, errs)
	return w
}

func (w *world) add(centre, size mgl32.Vec3) trace.InstanceID {
	w.box.Transform = mgl32.Translate3D(centre.Elem()).Mul4(mgl32.Scale3D(size.Elem()))
	id, err := w.scene.Add(w.box)
	require.NoError(w, err)
	return id
}

func (w *world) update(times int, positions ...mgl32.Vec3) (live []*Cascade) {
	var eyes []sh.Eye
	for i, position := range positions {
		eyes = append(eyes, sh.Eye{ID: uint64(i), Position: position})
	}
	for range times {
		w.scene.Commit(true)
		w.Follow(eyes, w.scene.Snapshot(), w.fixed)
		live = nil
		for i := range w.Cascades {
			c := &w.Cascades[i]
			for probe := range Probes {
				if c.Live && c.Young(probe) {
					c.Relit(probe)
				}
			}
			if c.Live {
				live = append(live, c)
			}
		}
	}
	return live
}

// places returns where each stored probe stands.
func places(c *Cascade) (all [Probes]mgl32.Vec3) {
	grid := c.Grid()
	for i := range all {
		x, y, z := (i%wide+c.Shift[0])%wide, (i/wide%high+c.Shift[1])%high, (i/wide/high+c.Shift[2])%wide
		all[x+wide*(y+high*z)] = grid.Position(i)
	}
	return all
}

func TestAProbeIsBornExactlyWhenItsPlaceChanges(t *testing.T) {
	random, eye := rand.New(rand.NewPCG(1, 2)), mgl32.Vec3{9000, 3, -40}
	var c Cascade
	c.start(sh.Eye{Position: eye}, -1)
	for range 100 {
		before := places(&c)
		c.warmUp = warmUp{}
		eye = eye.Add(mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(2))
		c.scroll(eye)
		for probe, now := range places(&c) {
			if c.Young(probe) != (now.Sub(before[probe]).Len() > 0.01) {
				require.Fail(t, "a probe is young and has not moved, or the reverse", "%v to %v", before[probe], now)
			}
		}
		for axis, count := range counts {
			require.InDelta(t, float32(count-1)/2, c.Focus[axis], 0.5001, "the window holds the fade")
			require.InDelta(t, eye[axis], c.Grid().Position(0)[axis]+c.Focus[axis]*c.Grid().Spacing()[axis], 0.005)
		}
	}
}

func TestCascadesHoldARoomInAnyUnit(t *testing.T) {
	for _, unit := range []float32{0.001, 1, 1000} {
		for _, eye := range []mgl32.Vec3{{}, {-3, 0.1, 3}, {3.9, 0, 0}} {
			w := newWorld(t)
			w.add(mgl32.Vec3{}, room.Mul(unit))
			live := w.update(30, eye.Mul(unit))
			require.NotEmpty(t, live)
			assert.False(t, w.Busy())
			assert.LessOrEqual(t, live[0].Grid().Spacing().X(), 2*unit)
			farthest := mgl32.Vec3{4 + mgl32.Abs(eye[0]), 1.6, 4 + mgl32.Abs(eye[2])}.Mul(unit)
			assert.True(t, reaches(live[len(live)-1].level, farthest), "unit %v, from %v", unit, eye)
		}
	}
}

func TestNoCascadeIsUsedWhereNoneWouldHelp(t *testing.T) {
	w := newWorld(t)
	w.add(mgl32.Vec3{}, room)
	w.add(mgl32.Vec3{0, -2, 0}, mgl32.Vec3{1e4, 0.1, 1e4}.Mul(-1))
	w.fixed = []sh.Grid{sh.GridOf(sh.Box{Size: room.Mul(1.1)}, 2000)}
	assert.Empty(t, w.update(20, mgl32.Vec3{}), "in a fine grid")
	assert.Empty(t, w.update(20, mgl32.Vec3{500, 0, 0}), "over open ground")
	assert.Empty(t, w.update(20, mgl32.Vec3{float32(math.NaN()), 0, 0}))
	assert.True(t, w.Arrived())
}

func TestEyesShareThePoolAndCascadesFade(t *testing.T) {
	w := newWorld(t)
	var eyes []mgl32.Vec3
	for i := range 5 {
		eyes = append(eyes, mgl32.Vec3{2500 * float32(i), 0, 0})
		w.add(eyes[i], mgl32.Vec3{40, 3, 40})
	}
	for _, step := range [][2]int{{1, 4}, {2, 8}, {5, 8}, {0, 0}} {
		var live []*Cascade
		for range 3 * fadeUpdates {
			before := make([]float32, len(w.Cascades))
			for i := range before {
				before[i] = w.Cascades[i].Strength()
			}
			live = w.update(1, eyes[:step[0]]...)
			for i, strength := range before {
				require.InDelta(t, strength, w.Cascades[i].Strength(), 1.01/fadeUpdates)
			}
		}
		assert.Len(t, live, step[1])
		assert.True(t, w.Arrived())
		for _, c := range live {
			assert.EqualValues(t, 1, c.Strength())
			assert.Less(t, c.Grid().Centre.Sub(eyes[c.eye]).Len(), c.Grid().Spacing().Len())
		}
	}
}

func TestProbesKeepTheirPlaceInAVehicle(t *testing.T) {
	w, seat := newWorld(t), mgl32.Vec3{-3, 0.1, 3}
	cabin := w.add(mgl32.Vec3{}, room)
	w.fixed = []sh.Grid{sh.GridOf(sh.Box{Size: room.Mul(1.1)}, 2000)}
	require.Empty(t, w.update(20, seat))
	var first mgl32.Vec3
	for frame := 1; frame <= 200; frame++ {
		at := float32(frame)
		pose := mgl32.Translate3D(at/2, at/9, 0).Mul4(mgl32.HomogRotate3D(at/50, mgl32.Vec3{0.6, 0.8, 0}))
		require.NoError(t, w.scene.Move(cabin, pose.Mul4(mgl32.Scale3D(room.Elem()))))
		live := w.update(1, mgl32.TransformCoordinate(seat, pose))
		require.NotEmpty(t, live)
		require.True(t, live[0].Riding, "in frame %d", frame)
		inCabin := mgl32.TransformCoordinate(places(live[0])[0], pose.Inv())
		if frame == 1 {
			first = inCabin
		}
		require.Less(t, inCabin.Sub(first).Len(), float32(0.002), "in frame %d", frame)
	}
}
