package instancinggpu

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/instancing"
)

// addLOD makes the number of each level its material.
func (w *world) addLOD(centre mgl32.Vec3, meshes []instancing.MeshID, minSizes ...float32) instancing.LODID {
	lod := instancing.LOD{Centre: centre, Radius: 1}
	for i, size := range minSizes {
		lod.Levels = append(lod.Levels, instancing.Level{Mesh: meshes[i%len(meshes)], Pipeline: uint32(i % 2), Material: uint32(i), MinSize: size})
	}
	id, err := w.scene.AddLOD(lod)
	require.NoError(w.t, err)
	return id
}

// populateLODs adds instances of LODs that end, vanish, have a gap and have the most levels.
func (w *world) populateLODs(count int) {
	lods := []instancing.LODID{
		w.addLOD(w.vector(3), w.meshes, 0.2, 0.1, 0), w.addLOD(w.vector(3), w.meshes[1:], 0.15, 0.08),
		w.addLOD(w.vector(3), []instancing.MeshID{w.meshes[0], {}}, 0.2, 0.1, 0),
		w.addLOD(w.vector(3), w.meshes, 0.4, 0.3, 0.2, 0.15, 0.12, 0.1, 0.08, 0.06),
	}
	for i := range count {
		w.add(instancing.Instance{LOD: lods[i%len(lods)], Transform: w.transform(), Layers: w.random.Uint32N(8)})
	}
}

// drawnLevels returns the slots that a view draws, in order, and the material of each.
func (w *world) drawnLevels(list *List, view int) (order []uint32, levels map[uint32]int) {
	draws, slots := gputest.ReadBuffer[drawArguments](w.t, list.draws.Buffer()), gputest.ReadBuffer[uint32](w.t, list.slots.Buffer())
	levels = map[uint32]int{}
	for _, run := range list.Runs() {
		for _, draw := range draws[int(list.rows.ofView[view])*list.batchCount+run.First:][:run.Count] {
			for _, slot := range slots[draw.firstInstance-1<<26:][:draw.instanceCount] {
				order, levels[slot] = append(order, slot), int(run.Material)
			}
		}
	}
	require.Len(w.t, levels, len(order), "an instance is drawn at two levels")
	return order, levels
}

func (w *world) chooseAndCull(list *List, gauge instancing.Gauge) map[uint32]int {
	gputest.Run(w.t, func(encoder *wgpu.CommandEncoder) error {
		require.NoError(w.t, w.culler.Upload(encoder, nil))
		require.NoError(w.t, list.Chooser.Choose(encoder, nil, gauge))
		return list.Cull(encoder, nil, []instancing.View{{Frustum: everywhere, Layers: 7}})
	})
	_, levels := w.drawnLevels(list, 0)
	return levels
}

func TestGaugesPickTheLevelsOfTheReference(t *testing.T) {
	w := newWorld(t, 1)
	w.populate(4, 200)
	w.populateLODs(800)
	list := w.newList()
	for _, count := range []int{1, 5, 1, 40} {
		w.edit(200)
		var views []instancing.View
		for range count {
			views = append(views, Occlusion{Camera: w.camera()}.view())
		}
		views[0].Gauge.Scale *= float32(count % 2)
		w.frame(list, views)
		for i, view := range views {
			order, levels := w.drawnLevels(list, i)
			require.True(t, subsequence(w.reference(view, 0), order) && subsequence(order, w.reference(view, 0.002)))
			for _, handle := range w.handles {
				in, _ := w.scene.Get(handle)
				if got, drawn := levels[handle.Slot()]; drawn && in.LOD != (instancing.LODID{}) {
					want, _ := w.scene.Level(handle, view.Gauge, instancing.NoLevel)
					require.Equal(t, want, got)
				}
			}
		}
	}
}

func TestAChooserFollowsTheReferenceThroughEdits(t *testing.T) {
	w := newWorld(t, 2)
	w.populate(3, 0)
	lod, list := w.addLOD(w.vector(2), w.meshes, 0.3, 0.2, 0.1), w.newList()
	list.Chooser = w.culler.NewChooser()
	gauge, previous, held := instancing.Gauge{Scale: 1.3}, map[instancing.InstanceID]int{}, 0
	for range 20 {
		// Removing first has new instances take old slots.
		for range len(w.handles) / 10 {
			i := w.random.IntN(len(w.handles))
			require.NoError(t, w.scene.Remove(w.handles[i]))
			w.handles = slices.Delete(w.handles, i, i+1)
		}
		for range 100 {
			previous[w.add(instancing.Instance{LOD: lod, Transform: w.transform(), Layers: 1})] = instancing.NoLevel
		}
		require.NoError(t, w.scene.Move(w.handles[0], w.transform()))
		gauge.Position = gauge.Position.Add(w.vector(3))
		got, drawable := w.chooseAndCull(list, gauge), w.scene.Cull(instancing.View{Frustum: everywhere, Layers: 1})
		want := map[uint32]int{}
		for _, handle := range w.handles {
			previous[handle], _ = w.scene.Level(handle, gauge, previous[handle])
		}
		for _, handle := range drawable {
			if previous[handle] < 3 {
				want[handle.Slot()] = previous[handle]
			}
			if fresh, _ := w.scene.Level(handle, gauge, instancing.NoLevel); fresh != previous[handle] {
				held++
			}
		}
		require.Equal(t, want, got)
	}
	require.Greater(t, held, 100, "hysteresis made no difference")
}

func TestNoFlickerAtAThreshold(t *testing.T) {
	w := newWorld(t, 3)
	w.populate(2, 0)
	slot := w.add(instancing.Instance{LOD: w.addLOD(mgl32.Vec3{}, w.meshes, 0.2, 0), Transform: mgl32.Ident4(), Layers: 1}).Slot()
	list := w.newList()
	list.Chooser = w.culler.NewChooser()
	at := func(metres float32) int {
		return w.chooseAndCull(list, instancing.Gauge{Position: mgl32.Vec3{metres}, Scale: 1})[slot]
	}
	// Two metres across, it has a size of 0.2 from 10 metres.
	var got []int
	for _, metres := range []float32{9.9, 10.1, 9.9, 10.9, 11.1, 9.9, 10.1, 9.2, 9, 10.1} {
		got = append(got, at(metres))
	}
	require.Equal(t, []int{0, 0, 0, 0, 1, 1, 1, 1, 0, 0}, got)
	list.Chooser.Release()
	require.ErrorContains(t, list.Cull(nil, nil, w.views(1)), "has not chosen")
	list.Chooser = w.culler.NewChooser()
	require.Equal(t, 1, at(10.1), "a new one remembers nothing")
}

func TestEveryPathDrawsTheSameLevels(t *testing.T) {
	p := newPainter(newWorld(t, 4))
	p.populate(4, 100)
	p.populateLODs(900)
	p.upload()
	eyes := p.eyes(9)
	draw := func(list *List, gauges int) []picture {
		var views []instancing.View
		for i, eye := range eyes {
			views = append(views, instancing.View{Frustum: eye.Frustum(), Layers: 3})
			if gauges > 0 {
				views[i].Gauge = instancing.GaugeOf(eyes[i%gauges])
			}
		}
		p.frame(list, views)
		gputest.Run(t, func(encoder *wgpu.CommandEncoder) error {
			for i, eye := range eyes {
				p.paint(encoder, list, eye, func(pass *wgpu.RenderPassEncoder) { p.drawRuns(pass, list, i) })
			}
			return nil
		})
		return p.pictures()
	}
	list := p.newList()
	want, finest := draw(list, 3), draw(list, 0)
	require.NotEqual(t, want, finest)
	list.Bypass = true
	requireSame(t, want, draw(list, 3), "bypassed")
	list.Bypass, list.budget.draws = false, 5*p.culler.batchCount
	requireSame(t, want, draw(list, 3), "shared rows")
	list.budget.slots = 0
	requireSame(t, want, draw(list, 3), "no room")
	requireSame(t, finest, draw(list, 9), "more gauges than rows")
}

func TestOcclusionWithLevels(t *testing.T) {
	s := newSolid(newWorld(t, 5), wgpu.PrimitiveTopologyTriangleList)
	s.populate(4, 100)
	s.populateLODs(1500)
	list, bypassed, o := s.newList(), s.newList(), Occlusion{Camera: s.camera(), Width: 45, Height: 37}
	for frame := range 12 {
		if frame == 6 {
			list.Chooser, bypassed.Chooser = s.culler.NewChooser(), s.culler.NewChooser()
		}
		s.edit(30)
		o.Camera = camera.View{ViewFromWorld: o.Camera.ViewFromWorld.Mul4(mgl32.Translate3D(s.vector(2).Elem())), ClipFromView: s.camera().ClipFromView}
		s.requireExact(list, bypassed, o)
		require.Less(t, list.Stats().Drawn, bypassed.Stats().Drawn)
	}
}
