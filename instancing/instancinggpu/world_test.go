package instancinggpu

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/instancing"
)

// world is a seeded random scene and its culler.
type world struct {
	t       testing.TB
	random  *rand.Rand
	centre  mgl32.Vec3
	scene   *instancing.Scene
	culler  *Culler
	meshes  []instancing.MeshID
	handles []instancing.InstanceID
}

func newWorld(t testing.TB, seed uint64) *world {
	scene, err := instancing.NewScene(instancing.Config{})
	require.NoError(t, err)
	culler, err := New(gputest.Device(t), scene)
	require.NoError(t, err)
	t.Cleanup(culler.Release)
	return &world{t: t, random: rand.New(rand.NewPCG(seed, 1)), scene: scene, culler: culler}
}

func boxMesh(low, high mgl32.Vec3) instancing.Mesh {
	var corners []mgl32.Vec3
	for i := range 8 {
		ends := [2]mgl32.Vec3{low, high}
		corners = append(corners, mgl32.Vec3{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2]})
	}
	return instancing.Mesh{Streams: [][]byte{wgpu.ToBytes(corners)}, Bounds: aabb.Box{Min: low, Max: high}, Indices: []uint32{
		0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5,
	}}
}

func (w *world) vector(reach float32) mgl32.Vec3 {
	return mgl32.Vec3{w.random.Float32()*2 - 1, w.random.Float32()*2 - 1, w.random.Float32()*2 - 1}.Mul(reach)
}

func (w *world) addMesh(mesh instancing.Mesh) instancing.MeshID {
	id, err := w.scene.AddMesh(mesh)
	require.NoError(w.t, err)
	w.meshes = append(w.meshes, id)
	return id
}

func (w *world) add(instance instancing.Instance) instancing.InstanceID {
	handle, err := w.scene.Add(instance)
	if err != nil {
		w.t.Fatal(err)
	}
	w.handles = append(w.handles, handle)
	return handle
}

// populate adds boxes, half of them far from their pivots, and instances of any of the meshes.
func (w *world) populate(meshes, instances int) {
	for i := range meshes {
		low := w.vector(float32(i % 2 * 20))
		w.addMesh(boxMesh(low, low.Add(w.vector(0.5)).Add(mgl32.Vec3{1, 1, 1})))
	}
	for range instances {
		w.add(instancing.Instance{
			Mesh: w.meshes[w.random.IntN(len(w.meshes))], Pipeline: w.random.Uint32N(2), Material: w.random.Uint32N(3),
			Transform: w.transform(), Layers: w.random.Uint32N(8), Data: [2]uint32{w.random.Uint32(), w.random.Uint32()},
		})
	}
}

// transform stretches and shears, mirrors half of the time, and now and then cannot be drawn.
func (w *world) transform() mgl32.Mat4 {
	m := mgl32.Mat4FromCols(w.vector(2).Vec4(0), w.vector(1).Vec4(0), w.vector(0.5).Vec4(0), w.centre.Add(w.vector(30)).Vec4(1))
	switch w.random.IntN(60) {
	case 0:
		m[w.random.IntN(3)+4*w.random.IntN(4)] = float32(math.NaN())
	case 1:
		m[w.random.IntN(3)+4*w.random.IntN(4)] = float32(math.Inf(-1))
	case 2:
		m = m.Mul4(mgl32.Scale3D(0, 0, 0))
	}
	return m
}

// edit makes random changes of every kind.
func (w *world) edit(count int) {
	for ; count > 0 && len(w.handles) > 0; count-- {
		i := w.random.IntN(len(w.handles))
		switch handle := w.handles[i]; w.random.IntN(6) {
		case 0:
			require.NoError(w.t, w.scene.Remove(handle))
			w.handles = slices.Delete(w.handles, i, i+1)
		case 1:
			w.populate(w.random.IntN(20)/19, 1)
		case 2:
			require.NoError(w.t, w.scene.SetLayers(handle, w.random.Uint32N(8)))
		case 3:
			require.NoError(w.t, w.scene.SetData(handle, [2]uint32{w.random.Uint32(), 1}))
		default:
			require.NoError(w.t, w.scene.Move(handle, w.transform()))
		}
	}
}

func (w *world) camera() camera.View {
	order := camera.DepthOrder(w.random.IntN(2))
	lenses := []mgl32.Mat4{
		camera.Perspective(1, 1, 0.1, 50, order),
		camera.Perspective(0.6, 1, 0.1, float32(math.Inf(1)), order),
		camera.Orthographic(15, 15, -5, 40, order),
	}
	eye := w.centre.Add(w.vector(25))
	return camera.View{
		ViewFromWorld: mgl32.LookAtV(eye, w.centre.Add(w.vector(5)), mgl32.Vec3{0, 1, 0}),
		ClipFromView:  lenses[w.random.IntN(len(lenses))],
	}
}

func (w *world) views(count int) (views []instancing.View) {
	for range count {
		views = append(views, instancing.View{Frustum: w.camera().Frustum(), Layers: 1 + w.random.Uint32N(3)})
	}
	return views
}

func (w *world) newList() *List {
	list, err := w.culler.NewList()
	require.NoError(w.t, err)
	return list
}

func (w *world) upload() {
	gputest.Run(w.t, func(encoder *wgpu.CommandEncoder) error { return w.culler.Upload(encoder, nil) })
}

// frame uploads, culls, and waits for the statistics.
func (w *world) frame(list *List, views []instancing.View) {
	gputest.Run(w.t, func(encoder *wgpu.CommandEncoder) error {
		require.NoError(w.t, w.culler.Upload(encoder, nil))
		return list.Cull(encoder, nil, views)
	})
	list.Submitted()
	gputest.Device(w.t).Poll(true, nil)
}
