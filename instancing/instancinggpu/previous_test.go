package instancinggpu

import (
	"maps"
	"slices"
	"testing"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/span"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
	"github.com/sconce3d/sconce/instancing"
)

type slotRecord struct {
	rows [3]mgl32.Vec4
	rest [4]uint32
}

// wideVertex has more than a position, so that a wrong stride shows.
type wideVertex struct {
	position mgl32.Vec3
	_        [2]float32
}

// recaller reads the previous frame as a host's shader would.
type recaller struct {
	*world
	library, own *wgpu.BindGroupLayout
	pipeline     *wgpu.ComputePipeline
}

func newRecaller(w *world) *recaller {
	scope := gputest.Scope(w.t)
	r := &recaller{world: w}
	r.library = scope.Compose("library", Part(wgpu.ShaderStageCompute), PreviousPart(wgpu.ShaderStageCompute)).Layout
	r.own = scope.Layout("own", gpu.LayoutEntries(0, wgpu.ShaderStageCompute, gpu.Storage(), gpu.WritableStorage(), gpu.WritableStorage()))
	r.pipeline = scope.ComputePipeline(scope.Shader("recall", wgsl.Join(
		instancing.Shader(wgsl.Slot{}), instancing.PreviousShader(wgsl.Slot{Binding: 3}),
		wgsl.Const("VERTEX_WORDS", uint32(w.scene.VertexStrides()[0]/4)), wgsl.Embedded(testShaders, "testdata/previous.wgsl"),
	)), "recall", r.library, r.own)
	require.NoError(w.t, scope.Err())
	require.NoError(w.t, w.culler.KeepPrevious(true))
	return r
}

func (r *recaller) previous() ([]slotRecord, []mgl32.Vec4) {
	scope, list := gpu.NewScope(r.culler.device), r.newList()
	defer scope.Release()
	defer list.Release()
	const usage = wgpu.BufferUsageStorage | wgpu.BufferUsageCopySrc
	slots, vertices := r.culler.slotCount, r.culler.streams[0].Size()/r.scene.VertexStrides()[0]
	instances, positions := scope.Buffer("instances", 64*slots, usage), scope.Buffer("positions", 16*vertices, usage)
	gputest.Run(r.t, func(encoder *wgpu.CommandEncoder) error {
		pass := encoder.BeginComputePass(nil)
		defer gpu.End(pass)
		pass.SetPipeline(r.pipeline)
		pass.SetBindGroup(0, scope.BindGroup("library", r.library, append(list.Entries(0), r.culler.PreviousEntries(3)...)), nil)
		pass.SetBindGroup(1, scope.BindGroup("own", r.own, gpu.Entries(0, gpu.Bind(r.culler.Vertices(0)), gpu.Bind(instances), gpu.Bind(positions))), nil)
		pass.DispatchWorkgroups(gpu.Workgroups(max(slots, vertices), 64), 1, 1)
		return scope.Err()
	})
	return gputest.ReadBuffer[slotRecord](r.t, instances), gputest.ReadBuffer[mgl32.Vec4](r.t, positions)
}

// current returns the record that each instance has on the GPU.
func (r *recaller) current() map[instancing.InstanceID]slotRecord {
	bytes, records := gputest.ReadBuffer[byte](r.t, r.culler.Instances()), map[instancing.InstanceID]slotRecord{}
	for _, handle := range r.handles {
		records[handle] = *(*slotRecord)(unsafe.Pointer(&bytes[64*handle.Slot()]))
	}
	return records
}

func TestKeepHeaderMatchesWGSL(t *testing.T) {
	wgsltest.SameLayout[keepHeader](t, keepSource(), "Header")
}

func TestPreviousInstancesAreTheLastFrames(t *testing.T) {
	for seed := range uint64(3) {
		r := newRecaller(newWorld(t, seed))
		r.populate(2, 40)
		var last map[instancing.InstanceID]slotRecord
		moves := 0
		for frame := range 30 {
			on := frame%10 != 7
			require.NoError(t, r.culler.KeepPrevious(on))
			edits := []int{0, 1, 5, 200}[r.random.IntN(4)]
			r.edit(edits)
			r.populate(0, r.random.IntN(4)/3*60)
			var written []uint32
			for range r.random.IntN(3) / 2 * 20 {
				written = append(written, r.handles[r.random.IntN(len(r.handles))].Slot())
			}
			require.NoError(t, r.scene.WillWriteSlots(written[:len(written)/2]))
			for _, slot := range written[len(written)/2:] {
				require.NoError(t, r.scene.WillWriteRange(span.Span{First: int(slot), Count: 1}))
			}
			gputest.Run(t, func(encoder *wgpu.CommandEncoder) error {
				require.NoError(t, r.culler.Upload(encoder, nil))
				for _, slot := range written {
					rows := []mgl32.Vec4{r.vector(1).Vec4(1), r.vector(1).Vec4(2), r.vector(1).Vec4(3)}
					require.NoError(t, r.culler.copyWrites(encoder, r.culler.Instances(), []write{{int(slot), wgpu.ToBytes(rows)}}, 64, 48))
				}
				return nil
			})
			now := r.current()
			previous, _ := r.previous()
			for handle, record := range now {
				want := last[handle]
				if !on || want.rows == [3]mgl32.Vec4{} {
					want = record
				}
				require.Equal(t, want, previous[handle.Slot()], "seed %d, frame %d, slot %d", seed, frame, handle.Slot())
				if want != record {
					moves++
					require.True(t, r.culler.Moved())
				}
			}
			require.Zero(t, previous[0])
			if edits+len(written) == 0 {
				require.False(t, r.culler.Moved())
			}
			last = now
		}
		require.Greater(t, moves, 200)
	}
}

func TestPreviousVerticesAreTheLastFrames(t *testing.T) {
	w := newWorld(t, 1)
	var err error
	w.scene, err = instancing.NewScene(instancing.Config{VertexStrides: []int{20}})
	require.NoError(t, err)
	w.culler, err = New(gputest.Device(t), w.scene)
	require.NoError(t, err)
	defer w.culler.Release()
	r := newRecaller(w)
	pose := func(count int) (vertices []wideVertex) {
		for range count {
			vertices = append(vertices, wideVertex{position: r.vector(5)})
		}
		return vertices
	}
	now, posed, moves := map[instancing.MeshID][]wideVertex{}, map[instancing.MeshID]bool{}, 0
	var toWrite []instancing.MeshID
	for frame := range 40 {
		on := frame > 3 && frame%10 != 7
		require.NoError(t, r.culler.KeepPrevious(on))
		want := maps.Clone(now)
		if frame%3 != 2 { // otherwise the same meshes are written again
			rest := pose(1 + r.random.IntN(200))
			id := r.addMesh(instancing.Mesh{Streams: [][]byte{wgpu.ToBytes(rest)}, Indices: []uint32{0}})
			now[id], want[id] = rest, rest
			toWrite = slices.DeleteFunc(slices.Clone(r.meshes), func(instancing.MeshID) bool { return frame%8 == 0 || r.random.IntN(2) == 0 })
			slices.Reverse(toWrite)
		}
		for _, id := range slices.Concat(toWrite, toWrite) {
			require.NoError(t, r.scene.WillWriteVertices(id))
		}
		if i := r.random.IntN(4 * len(r.meshes)); i > 0 && i < len(r.meshes) {
			gone := r.meshes[i]
			require.NoError(t, r.scene.RemoveMesh(gone))
			require.ErrorIs(t, r.scene.WillWriteVertices(gone), instancing.ErrStaleHandle)
			r.meshes, toWrite = slices.Delete(r.meshes, i, i+1), slices.DeleteFunc(toWrite, func(id instancing.MeshID) bool { return id == gone })
		}
		if frame%2 == 0 { // the vertices' table follows that of the slots
			r.add(instancing.Instance{Mesh: r.meshes[0], Transform: mgl32.Ident4()})
			require.NoError(t, r.scene.Move(r.handles[0], r.transform()))
		}
		gputest.Run(t, func(encoder *wgpu.CommandEncoder) error {
			require.NoError(t, r.culler.Upload(encoder, nil))
			for _, id := range toWrite {
				at, _ := r.scene.Range(id)
				if now[id] = pose(len(now[id])); on && posed[id] {
					moves++
					require.True(t, r.culler.Moved())
				} else {
					want[id] = now[id]
				}
				posed[id] = true
				data := wgpu.ToBytes(now[id])
				require.NoError(t, r.culler.copyWrites(encoder, r.culler.Vertices(0), []write{{int(at.BaseVertex), data}}, 20, len(data)))
			}
			return nil
		})
		_, previous := r.previous()
		for _, id := range r.meshes {
			at, _ := r.scene.Range(id)
			for i, v := range want[id] {
				require.Equal(t, v.position, previous[int(at.BaseVertex)+i].Vec3(), "frame %d, vertex %d of %v", frame, i, at)
			}
		}
	}
	require.Greater(t, moves, 50)
}

func TestStillInstancesCostNothingToKeep(t *testing.T) {
	r := newRecaller(newWorld(t, 1))
	r.field(1, 20_000)
	r.upload()
	frameBytes := func(movers []instancing.InstanceID) int {
		for _, handle := range movers {
			require.NoError(t, r.scene.Move(handle, r.onField()))
		}
		before := r.culler.BytesUploaded()
		r.upload()
		require.Equal(t, len(movers) > 0, r.culler.Moved())
		return int(r.culler.BytesUploaded() - before)
	}
	kept := &r.culler.keep.kept
	require.Zero(t, frameBytes(nil))
	require.Equal(t, 64+32+16, frameBytes(r.handles[15_000:15_001]))
	const empty = 256 // the smallest buffer
	require.Equal(t, empty, kept.Size())
	frameBytes(r.handles)
	require.Equal(t, 20_000*64, frameBytes(r.handles), "the same movers need no new plan")
	require.Less(t, kept.Size(), 20_000*65)
	require.Zero(t, frameBytes(nil))
	require.NoError(t, r.culler.KeepPrevious(false))
	require.Equal(t, empty, kept.Size())
}

func TestEachUploadInAnEncoderBeginsAFrame(t *testing.T) {
	r := newRecaller(newWorld(t, 1))
	r.field(1, 100)
	r.upload()
	gputest.Run(t, func(encoder *wgpu.CommandEncoder) error {
		for step := range 3 {
			for _, handle := range r.handles[step*20:] {
				require.NoError(t, r.scene.Move(handle, mgl32.Translate3D(float32(step), 0, 0)))
			}
			require.NoError(t, r.culler.Upload(encoder, nil))
		}
		return nil
	})
	previous, _ := r.previous()
	for i, handle := range r.handles {
		require.EqualValues(t, min(i/20, 1), previous[handle.Slot()].rows[0][3], i)
	}
}

func TestWhatDoesNotFitABindingHasNoMotion(t *testing.T) {
	r := newRecaller(newWorld(t, 1))
	r.field(1, 200)
	r.upload()
	last := r.current()
	r.culler.storageLimit = 10_000 // two pages of instances
	for _, handle := range r.handles {
		require.NoError(t, r.scene.Move(handle, r.onField()))
	}
	r.upload()
	previous, _ := r.previous()
	for handle, want := range r.current() {
		if handle.Slot() < 128 {
			want = last[handle]
		}
		require.Equal(t, want, previous[handle.Slot()])
	}
	require.ErrorContains(t, r.scene.WillWriteSlots([]uint32{1, 201}), "slot 201")
	require.ErrorContains(t, r.scene.WillWriteRange(span.Span{First: 1, Count: 201}), "slots 1 to 201")
}
