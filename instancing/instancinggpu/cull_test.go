package instancinggpu

import (
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
	"github.com/sconce3d/sconce/instancing"
)

type drawArguments struct {
	indexCount, instanceCount, firstIndex uint32
	baseVertex                            int32
	firstInstance                         uint32
}

// listed reads back the slots that each view draws, in order, and checks that each is drawn with its
// own mesh, in the right run. No view may have overflowed.
func (w *world) listed(list *List) [][]uint32 {
	const firstListed = 1 << 26
	draws, slots := gputest.ReadBuffer[drawArguments](w.t, list.draws.Buffer()), gputest.ReadBuffer[uint32](w.t, list.slots.Buffer())
	type drawnWith struct {
		mesh instancing.Range
		run  instancing.Run
	}
	want := map[uint32]drawnWith{}
	for _, handle := range w.handles {
		in, err := w.scene.Get(handle)
		require.NoError(w.t, err)
		mesh, err := w.scene.Range(in.Mesh)
		require.NoError(w.t, err)
		mesh.VertexCount = 0
		want[handle.Slot()] = drawnWith{mesh, instancing.Run{Pipeline: in.Pipeline, Material: in.Material, Mirrored: in.Transform.Mat3().Det() < 0}}
	}
	listed := make([][]uint32, len(list.rows.ofView))
	for view, row := range list.rows.ofView {
		for _, run := range list.Runs() {
			for _, draw := range draws[int(row)*list.batchCount+run.First:][:run.Count] {
				if draw.instanceCount == 0 {
					continue
				}
				got := drawnWith{
					instancing.Range{FirstIndex: draw.firstIndex, IndexCount: draw.indexCount, BaseVertex: draw.baseVertex},
					instancing.Run{Pipeline: run.Pipeline, Material: run.Material, Mirrored: run.Mirrored},
				}
				for _, slot := range slots[draw.firstInstance-firstListed:][:draw.instanceCount] {
					if got != want[slot] {
						w.t.Fatalf("slot %d is drawn with %+v, not %+v", slot, got, want[slot])
					}
					listed[view] = append(listed[view], slot)
				}
			}
		}
	}
	return listed
}

// reference culls on the CPU, with the planes moved out by a margin.
func (w *world) reference(view instancing.View, marginMetres float32) (slots []uint32) {
	for i := range view.Frustum {
		view.Frustum[i][3] += marginMetres
	}
	for _, handle := range w.scene.Cull(view) {
		slots = append(slots, handle.Slot())
	}
	return slots
}

func subsequence(part, whole []uint32) bool {
	for _, slot := range whole {
		if len(part) > 0 && part[0] == slot {
			part = part[1:]
		}
	}
	return len(part) == 0
}

// check requires each view to draw what the reference does, in its order, and nothing that misses by
// more than rounding explains. It returns how many instances are drawn.
func (w *world) check(list *List, views []instancing.View) (drawn int) {
	margin := 0.002 + 3e-6*w.centre.Len()
	for i, got := range w.listed(list) {
		require.True(w.t, subsequence(w.reference(views[i], 0), got), "view %d lacks an instance, or is out of order", i)
		require.True(w.t, subsequence(got, w.reference(views[i], margin)), "view %d has a needless instance", i)
		drawn += len(got)
	}
	return drawn
}

func TestLayouts(t *testing.T) {
	wgsltest.SameLayout[params](t, cullSource(true), "Params")
	wgsltest.SameLayout[eye](t, cullSource(true), "Eye")
	wgsltest.SmallWorkgroups(t, cullSource(true))
	wgsltest.SameLayout[choice](t, chooseSource(), "Choice")
	wgsltest.SameLayout[viewRecord](t, cullSource(true), "View")
	wgsltest.SameLayout[drawArguments](t, cullSource(true), "Draw")
	require.Len(t, LayoutEntries(3, wgpu.ShaderStageVertex), instancing.Bindings)
}

func TestCullMatchesReferenceThroughEdits(t *testing.T) {
	for seed, centre := range []mgl32.Vec3{{}, {}, {5000, 0, 0}, {-3000, 3000, 3000}} {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w := newWorld(t, uint64(seed))
			w.centre = centre
			w.populate(1+seed*3, 1500)
			list := w.newList()
			for _, edits := range []int{0, 1, 7, 300, 0, 2500, 40} {
				w.edit(edits)
				w.populate(0, edits/3)
				views := w.views(2 + w.random.IntN(3))
				w.frame(list, views)
				drawn := w.check(list, views)
				require.Positive(t, drawn)
				require.Equal(t, Stats{Drawn: drawn}, list.Stats())
			}
		})
	}
}

func TestTrianglesFollowTheScene(t *testing.T) {
	w := newWorld(t, 1)
	w.populate(3, 40)
	list := w.newList()
	for _, edits := range []int{0, 5, 200, 30} {
		w.edit(edits)
		w.frame(list, w.views(1))
		require.Equal(t, 12*len(w.handles), w.culler.Triangles(), "each is a box")
	}
}

func TestCountsAroundWordsAndBlocks(t *testing.T) {
	w := newWorld(t, 1)
	list, views := w.newList(), []instancing.View{{Frustum: everywhere, Layers: 1}, {Frustum: everywhere, Layers: 2}}
	mesh := w.addMesh(boxMesh(mgl32.Vec3{}, mgl32.Vec3{1, 1, 1}))
	for _, count := range []int{1, 31, 32, 33, 511, 512, 513, 1024} {
		// A batch each leaves no gaps, so there are as many members as instances.
		for i := len(w.handles); i < count; i++ {
			w.add(instancing.Instance{Mesh: mesh, Material: uint32(i), Transform: mgl32.Ident4(), Layers: 1})
		}
		w.frame(list, views)
		require.Equal(t, count, w.culler.memberCount)
		require.Equal(t, count, w.check(list, views))
	}
}

func TestTouchingInstancesAreKeptFarFromTheOrigin(t *testing.T) {
	w := newWorld(t, 2)
	w.centre = mgl32.Vec3{3000, -2000, 3500}
	mesh := w.addMesh(boxMesh(mgl32.Vec3{}, mgl32.Vec3{1e-4, 1e-4, 1e-4}))
	view := instancing.View{Frustum: everywhere, Layers: 1}
	normal := w.vector(1).Normalize()
	view.Frustum[0] = normal.Vec4(-normal.Dot(w.centre))
	for range 4000 {
		along := w.vector(100)
		at := w.centre.Add(along.Sub(normal.Mul(normal.Dot(along))))
		w.add(instancing.Instance{Mesh: mesh, Transform: mgl32.Translate3D(at.Elem()), Layers: 1})
	}
	require.InDelta(t, 2000, len(w.reference(view, 0)), 1900, "rounding puts some on each side")
	list := w.newList()
	w.frame(list, []instancing.View{view})
	w.check(list, []instancing.View{view})
}

func TestAThousandViews(t *testing.T) {
	w := newWorld(t, 3)
	w.populate(4, 400)
	list, views := w.newList(), w.views(1000)
	w.frame(list, views)
	require.Equal(t, Stats{Drawn: w.check(list, views)}, list.Stats())
}

func TestAMillionInstances(t *testing.T) {
	w := newWorld(t, 4)
	views := []instancing.View{w.field(3, 1_000_000)}
	list := w.newList()
	w.frame(list, views)
	got := gputest.ReadBuffer[uint32](t, list.slots.Buffer())[2:][:list.Stats().Drawn]
	want := w.reference(views[0], 0)
	require.True(t, subsequence(want, got))
	require.InDelta(t, len(want), len(got), 20)
	require.InDelta(t, 250_000, len(got), 10_000)
}

func TestListsAndUploadsShareAnEncoder(t *testing.T) {
	w := newWorld(t, 5)
	w.populate(3, 600)
	first, second, views := w.newList(), w.newList(), w.views(4)
	gputest.Run(t, func(encoder *wgpu.CommandEncoder) error {
		require.NoError(t, w.culler.Upload(encoder, nil))
		w.edit(200)
		w.populate(2, 2000)
		require.NoError(t, w.culler.Upload(encoder, nil))
		w.edit(200)
		require.NoError(t, w.culler.Upload(encoder, nil))
		require.NoError(t, first.Cull(encoder, nil, views[:2]))
		return second.Cull(encoder, nil, views[2:])
	})
	require.Positive(t, w.check(first, views[:2]))
	require.Positive(t, w.check(second, views[2:]))
}

func TestSetBoundsMovesAMeshIntoView(t *testing.T) {
	w := newWorld(t, 6)
	mesh := w.addMesh(boxMesh(mgl32.Vec3{-9, 0, 0}, mgl32.Vec3{-8, 1, 1}))
	w.add(instancing.Instance{Mesh: mesh, Transform: mgl32.Ident4(), Layers: 1})
	list, views := w.newList(), []instancing.View{{Frustum: everywhere, Layers: 1}}
	views[0].Frustum[0] = mgl32.Vec4{1, 0, 0, 0}
	w.frame(list, views)
	require.Zero(t, list.Stats().Drawn)
	require.NoError(t, w.scene.SetBounds(mesh, aabb.Box{Min: mgl32.Vec3{-9, 0, 0}, Max: mgl32.Vec3{1, 1, 1}}))
	w.frame(list, views)
	require.Equal(t, 1, list.Stats().Drawn)
}

func TestNothingToCull(t *testing.T) {
	w := newWorld(t, 7)
	list, views := w.newList(), []instancing.View{{Frustum: everywhere, Layers: 7}}
	requireEmpty := func(views []instancing.View) {
		w.frame(list, views)
		require.Empty(t, list.Runs())
		require.Zero(t, list.Stats())
	}
	requireEmpty(views)
	w.populate(2, 50)
	w.frame(list, views)
	require.Positive(t, list.Stats().Drawn)
	requireEmpty(nil)
	for _, handle := range w.handles {
		require.NoError(t, w.scene.Remove(handle))
	}
	requireEmpty(views)
}

func TestRowsStayWithinTheBudget(t *testing.T) {
	w := newWorld(t, 8)
	r := rows{filling: map[rowKey]uint32{}}
	for range 200 {
		views, most := w.views(1+w.random.IntN(60)), 3+w.random.IntN(30)
		require.NoError(t, r.assign(views, most, false, false))
		require.LessOrEqual(t, r.count, most)
		for i, view := range views {
			require.Equal(t, view.Layers, r.records[r.ofView[i]].layers)
			require.True(t, slices.ContainsFunc(r.records, func(record viewRecord) bool {
				return record.planes == view.Frustum && record.row == r.ofView[i]
			}))
		}
	}
	require.ErrorIs(t, r.assign([]instancing.View{{Layers: 1}, {Layers: 2}}, 1, false, false), instancing.ErrTooLarge)
	require.ErrorIs(t, w.newList().Cull(nil, nil, make([]instancing.View, MaxViews+1)), instancing.ErrTooLarge)
}
