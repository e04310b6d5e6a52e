package trace_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/trace"
)

// blocks is a scene of boxes, each the matrix that takes the cube from 0 to 1 there.
type blocks []mgl32.Mat4

func block(x, y, z, width, height, depth float32) blocks {
	return blocks{mgl32.Translate3D(x-width/2, y, z-depth/2).Mul4(mgl32.Scale3D(width, height, depth))}
}

// chamber's floor is at 0, and its walls are 0.2 thick.
func chamber(w, h, d float32) blocks {
	return slices.Concat(block(0, -0.2, 0, w+0.4, 0.2, d+0.4), block(0, h, 0, w+0.4, 0.2, d+0.4),
		block(-w/2-0.1, 0, 0, 0.2, h, d), block(w/2+0.1, 0, 0, 0.2, h, d), block(0, 0, -d/2-0.1, w+0.4, h, 0.2), block(0, 0, d/2+0.1, w+0.4, h, 0.2))
}

// furnished has a table, and a crate at an angle.
func furnished() blocks {
	return slices.Concat(chamber(4, 3, 6), block(0.5, 0.7, 1, 1.6, 0.1, 1), block(-1, 0, -1, 1, 1.5, 1).moved(mgl32.HomogRotate3DY(0.3)))
}

var plain = block(0, -1.1, 0, 5000, 1, 5000)

func (b blocks) moved(by mgl32.Mat4) (moved blocks) {
	for _, m := range b {
		moved = append(moved, by.Mul4(m))
	}
	return moved
}

func (b blocks) mesh() (mesh trace.Mesh) {
	for _, m := range b {
		for _, corner := range []uint32{0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5} {
			mesh.Indices = append(mesh.Indices, uint32(len(mesh.Positions))+corner)
		}
		for i := range 8 {
			mesh.Positions = append(mesh.Positions, mgl32.TransformCoordinate(mgl32.Vec3{float32(i & 1), float32(i >> 1 & 1), float32(i >> 2)}, m))
		}
	}
	return mesh
}

func snapshotOfCopies(tb testing.TB, mesh trace.Mesh, doubleSided bool, copies blocks) *trace.Snapshot {
	scene := trace.NewScene()
	shape, err := scene.AddMesh(mesh)
	require.NoError(tb, err)
	material, err := scene.AddMaterial(trace.Material{Color: mgl32.Vec4{1, 1, 1, 1}, DoubleSided: doubleSided})
	require.NoError(tb, err)
	for _, m := range copies {
		if _, err := scene.Add(trace.Instance{Mesh: shape, Material: material, Transform: m}); err != nil {
			tb.Fatal(err)
		}
	}
	scene.Commit(true)
	return scene.Snapshot()
}

// placed merges the blocks into one mesh, and checks what holds for every layout.
func (b blocks) placed(t *testing.T, probes int, doubleSided bool) (layout sh.Layout, used int) {
	t.Helper()
	mesh := b.mesh()
	snapshot := snapshotOfCopies(t, mesh, doubleSided, blocks{mgl32.Ident4()})
	layout = trace.Place(snapshot, probes)
	require.Equal(t, layout, trace.Place(snapshot, probes))
	for _, g := range layout.Grids {
		require.NoError(t, g.Validate())
		used += g.Probes()
	}
	for _, p := range layout.Reflections {
		require.NoError(t, p.Validate())
	}
	require.LessOrEqual(t, used, max(probes, 8))
	require.LessOrEqual(t, len(layout.Grids), sh.MaxGrids)
	for _, corner := range mesh.Positions {
		require.Less(t, cellAt(layout, corner), float32(math.MaxFloat32), "%v is in no grid", corner)
	}
	return layout, used
}

// cellAt returns the widest spacing of the finest grid that holds a point.
func cellAt(layout sh.Layout, point mgl32.Vec3) float32 {
	finest := float32(math.MaxFloat32)
	for _, g := range layout.Grids {
		local, spacing := g.Axes().Transpose().Mul3x1(point.Sub(g.Centre)), g.Spacing()
		if max(mgl32.Abs(local[0])/g.Size[0], mgl32.Abs(local[1])/g.Size[1], mgl32.Abs(local[2])/g.Size[2]) <= 0.5 {
			finest = min(finest, slices.Max(spacing[:]))
		}
	}
	return finest
}

// cellIn returns the worst of cellAt over the corners of a room of 4 x 3 x 6.
func cellIn(layout sh.Layout, room mgl32.Mat4) (worst float32) {
	for _, corner := range block(0, 0, 0, 4, 3, 6).moved(room).mesh().Positions {
		worst = max(worst, cellAt(layout, corner))
	}
	return worst
}

// 4,096 probes would fill the room's outside at 0.29 m, with no margin and none to spare.
const fineCell = 0.37

func TestARoomGetsAFineGridAndAFittedReflectionWhereverItIs(t *testing.T) {
	turned := mgl32.HomogRotate3DY(0.6)
	for name, c := range map[string]struct {
		at   mgl32.Mat4
		more blocks
	}{
		"alone":        {mgl32.Ident4(), nil},
		"turned":       {turned, nil},
		"tilted":       {turned.Mul4(mgl32.HomogRotate3DX(0.3)), nil},
		"far away":     {mgl32.Translate3D(5000, 300, -2000).Mul4(turned), nil},
		"on the plain": {turned, plain},
	} {
		t.Run(name, func(t *testing.T) {
			layout, _ := slices.Concat(furnished().moved(c.at), c.more).placed(t, 4096, false)
			assert.Less(t, cellIn(layout, c.at), float32(fineCell))
			require.Len(t, layout.Reflections, 1)
			probe, roomFromWorld := layout.Reflections[0], c.at.Mat3().Transpose()
			centre := roomFromWorld.Mul3x1(probe.Centre.Sub(c.at.Col(3).Vec3()))
			size := roomFromWorld.Mul3(probe.Axes()).Abs().Mul3x1(probe.Size)
			assert.InDeltaSlice(t, []float32{0, 1.5, 0, 4, 3, 6}, append(centre[:], size[:]...), 0.01)
			assert.Less(t, probe.Fade, float32(0.1))
		})
	}
}

func TestFarBuildingsGetAGridEach(t *testing.T) {
	places := blocks{mgl32.Translate3D(-300, 0, 0), mgl32.HomogRotate3DY(1), mgl32.Translate3D(200, 0, 900)}
	village := plain
	for _, at := range places {
		village = slices.Concat(village, furnished().moved(at))
	}
	layout, _ := village.placed(t, 3*4096, false)
	for _, at := range places {
		assert.Less(t, cellIn(layout, at), float32(1.1*fineCell))
	}
	assert.Len(t, layout.Reflections, 3)
}

func TestADomeDoesNotStarveWhatIsUnderIt(t *testing.T) {
	layout, _ := slices.Concat(furnished(), chamber(900, 500, 900).moved(mgl32.Translate3D(0, -0.1, 0))).placed(t, 4096, false)
	assert.Less(t, cellIn(layout, mgl32.Ident4()), float32(1.5*fineCell))
}

func TestADetailedHallInABareShellGetsTheFinerGrid(t *testing.T) {
	hall := slices.Concat(chamber(4, 3, 6), chamber(12, 6, 14).moved(mgl32.Translate3D(0, -0.2, 0)))
	for i := range 200 {
		side := 0.4 / float32(int(1)<<(i%8))
		hall = append(hall, block(float32(i%7)/2-1.5, float32(i%5)/2, float32(i%11)/2-2.5, side, side, side)...)
	}
	layout, _ := hall.placed(t, 4096, false)
	assert.Less(t, cellAt(layout, mgl32.Vec3{0, 1, 0}), cellAt(layout, mgl32.Vec3{5.9, 5, 6.9})/2)
}

func TestScenesWithNoInteriorGetFewProbesAndReflectTheSky(t *testing.T) {
	sunk := block(0, -1, 0, 2, 3, 2)
	for name, scene := range map[string]blocks{
		"a floor": plain, "a crate": sunk, "a crate in the ground": slices.Concat(sunk, block(0, -1, 0, 6, 1, 6)),
		"crates on the plain": slices.Concat(plain, sunk, block(3, -1, 1, 1, 2, 1)), "a closed casket": chamber(0.3, 0.2, 0.3),
	} {
		for _, doubleSided := range []bool{false, true} {
			layout, used := scene.placed(t, 4096, doubleSided)
			assert.Empty(t, layout.Reflections, name)
			if !doubleSided && name != "a closed casket" {
				assert.LessOrEqual(t, used, 1024, name)
			}
		}
	}
	assert.Zero(t, trace.Place(trace.NewScene().Snapshot(), 4096))
}

func TestAnyNumberOfProbesIsKeptTo(t *testing.T) {
	town := plain
	for i := range 12 {
		town = slices.Concat(town, chamber(3, 2, 3).moved(mgl32.Translate3D(float32(i%4*200), 0, float32(i/4*300))))
	}
	for _, probes := range []int{-1, 9, 128, 300, 1000, 1 << 30} {
		_, used := town.placed(t, probes, false)
		assert.LessOrEqual(t, used, sh.MaxProbes)
	}
}

func BenchmarkPlaceAMillionInstances(b *testing.B) {
	field := plain
	for i := range 1_000_000 {
		field = append(field, block(float32(i%1000)*2, 0, float32(i/1000)*2, 1, float32(1+i%3), 1)...)
	}
	snapshot := snapshotOfCopies(b, blocks{mgl32.Ident4()}.mesh(), false, field)
	for b.Loop() {
		trace.Place(snapshot, 4096)
	}
}
