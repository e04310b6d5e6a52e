package instancinggpu

import (
	"slices"
	"testing"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/instancing"
)

func TestOnlyChangesAreUploaded(t *testing.T) {
	w := newWorld(t, 1)
	list, views := w.newList(), []instancing.View{w.field(3, 20_000)}
	frameBytes := func() int {
		before := w.culler.BytesUploaded()
		w.frame(list, views)
		return int(w.culler.BytesUploaded() - before)
	}
	require.Greater(t, frameBytes(), 20_000*64)
	still, entries := frameBytes(), list.Entries(0)
	require.Equal(t, int(unsafe.Sizeof(params{})+unsafe.Sizeof(viewRecord{})), still, "the view alone")
	move := func(count int) {
		for i := range count {
			require.NoError(t, w.scene.Move(w.handles[i*7], mgl32.Translate3D(float32(count), 0, float32(-i))))
		}
	}
	move(1)
	require.Equal(t, still+64, frameBytes())
	move(2000)
	require.Equal(t, still+8+2000*68, frameBytes())
	move(2000)
	require.Equal(t, still, frameBytes(), "moving to the same place is no change")
	require.True(t, slices.Equal(entries, list.Entries(0)), "no buffer is replaced")
	w.check(list, views)
}

func TestGeometrySurvivesGrowthAndReuse(t *testing.T) {
	w := newWorld(t, 2)
	strides := []int{12, 4, 20}
	scene, err := instancing.NewScene(instancing.Config{VertexStrides: strides})
	require.NoError(t, err)
	culler, err := New(gputest.Device(t), scene)
	require.NoError(t, err)
	defer culler.Release()
	w.scene, w.culler = scene, culler
	added := map[instancing.MeshID]instancing.Mesh{}
	for range 12 {
		for range 5 {
			var mesh instancing.Mesh
			count := 1 + w.random.IntN(50)
			for _, stride := range strides {
				stream := make([]byte, count*stride)
				for i := range stream {
					stream[i] = byte(w.random.Uint32())
				}
				mesh.Streams = append(mesh.Streams, stream)
				mesh.Indices = append(mesh.Indices, w.random.Uint32N(uint32(count)))
			}
			added[w.addMesh(mesh)] = mesh
		}
		for range 3 {
			i := w.random.IntN(len(w.meshes))
			require.NoError(t, scene.RemoveMesh(w.meshes[i]))
			w.meshes = slices.Delete(w.meshes, i, i+1)
		}
		w.upload()
	}
	indices := gputest.ReadBuffer[uint32](t, culler.Indices())
	for stream, stride := range strides {
		vertices := gputest.ReadBuffer[byte](t, culler.Vertices(stream))
		for _, id := range w.meshes {
			at, err := scene.Range(id)
			require.NoError(t, err)
			require.Equal(t, added[id].Indices, indices[at.FirstIndex:][:at.IndexCount])
			require.Equal(t, added[id].Streams[stream], vertices[int(at.BaseVertex)*stride:][:int(at.VertexCount)*stride])
		}
	}
}

func TestTransformsWrittenOnTheGPUStay(t *testing.T) {
	w := newWorld(t, 3)
	mesh := w.addMesh(boxMesh(mgl32.Vec3{}, mgl32.Vec3{1, 1, 1}))
	behind := instancing.Instance{Mesh: mesh, Transform: mgl32.Translate3D(-9, 0, 0), Layers: 1}
	particle := w.add(behind)
	w.upload()
	rows := gputest.Scope(t).BufferWith("rows", wgpu.ToBytes([]mgl32.Vec4{{1, 0, 0, 9}, {0, 1, 0, 0}, {0, 0, 1, 0}}), wgpu.BufferUsageCopySrc)
	gputest.Run(t, func(encoder *wgpu.CommandEncoder) error {
		return encoder.TryCopyBufferToBuffer(rows, 0, w.culler.Instances(), 64*uint64(particle.Slot()), 48)
	})
	small := w.culler.Instances()
	for range 100 {
		w.add(behind)
	}
	list, views := w.newList(), []instancing.View{{Frustum: everywhere, Layers: 1}}
	views[0].Frustum[0] = mgl32.Vec4{1, 0, 0, 0}
	w.frame(list, views)
	require.NotSame(t, small, w.culler.Instances())
	require.Equal(t, [][]uint32{{particle.Slot()}}, w.listed(list))
}

func TestAMeshTooLargeForTheDeviceCanBeTakenBack(t *testing.T) {
	w := newWorld(t, 4)
	w.populate(2, 200)
	w.culler.streams[0].Limit = 1200
	large := w.addMesh(instancing.Mesh{Streams: [][]byte{make([]byte, 1200)}, Indices: []uint32{0, 1, 2}})
	err := w.culler.Upload(nil, nil)
	require.ErrorIs(t, err, instancing.ErrTooLarge)
	require.ErrorContains(t, err, "vertices need 1392 bytes")
	require.NoError(t, w.scene.RemoveMesh(large))
	list, views := w.newList(), w.views(3)
	w.frame(list, views)
	require.Positive(t, w.check(list, views))
}

func TestASceneHasOneCuller(t *testing.T) {
	w := newWorld(t, 5)
	w.upload()
	second, err := New(gputest.Device(t), w.scene)
	require.NoError(t, err)
	defer second.Release()
	require.ErrorContains(t, second.Upload(nil, nil), "another culler")
}

func TestADeviceWithoutFirstInstanceIsRefused(t *testing.T) {
	device, err := gputest.Context(t).Adapter.RequestDevice(nil)
	require.NoError(t, err)
	defer device.Release()
	_, err = New(device, newWorld(t, 6).scene)
	require.ErrorIs(t, err, ErrNoFirstInstance)
}
