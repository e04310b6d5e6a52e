package world

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/precise"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/deform"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/deform/deformtest"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/geometry"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/lights"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/cluster/clustergpu"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
	"github.com/sconce3d/sconce/shadowatlas"
)

// rig is a world, and the part of a frame that comes before the views.
type rig struct {
	*World
	t      testing.TB
	culler *instancinggpu.Culler
	queue  *wgpu.Queue
}

func newRig(t testing.TB) *rig {
	scope := gputest.Scope(t)
	device := scope.Device()
	instances, err := instancing.NewScene(instancing.Config{VertexStrides: geometry.Strides()})
	require.NoError(t, err)
	culler, err := instancinggpu.New(device, instances)
	require.NoError(t, err)
	clusterer, err := clustergpu.New(device, cluster.Config{})
	require.NoError(t, err)
	planner, err := shadowatlas.NewPlanner(shadowatlas.Config{})
	require.NoError(t, err)
	materials, table, queue := material.NewStore(scope, nil), lights.NewTable(device, clusterer, planner), device.GetQueue()
	for _, object := range []interface{ Release() }{culler, clusterer, materials, table, queue} {
		scope.Adopt(object)
	}
	r := &rig{New(instances, deform.New(scope, culler), materials, table), t, culler, queue}
	require.NoError(t, scope.Err())
	return r
}

func (r *rig) add(model *asset.Model, worldFromModel mgl32.Mat4, pose asset.Pose) *Object {
	object, err := r.Add(model, worldFromModel, nil, pose, 1)
	require.NoError(r.t, err)
	return object
}

func (r *rig) record(encoder *wgpu.CommandEncoder, timer *gpu.Timer) (uploaded int, err error) {
	before := r.culler.BytesUploaded()
	if err := r.culler.Upload(encoder, timer); err != nil {
		return 0, err
	}
	uploaded, err = r.deformer.Record(encoder, timer, r.queue)
	return uploaded + int(r.culler.BytesUploaded()-before), err
}

func (r *rig) frame() (uploaded int) {
	gputest.Run(r.t, func(encoder *wgpu.CommandEncoder) (err error) {
		uploaded, err = r.record(encoder, nil)
		return err
	})
	return uploaded
}

func at(clip string, seconds float64) asset.Pose {
	return asset.Pose{Play: asset.Play{Clip: clip, Seconds: seconds}}
}

type basis struct {
	normal  [4]int16
	tangent [4]int8
}

// check runs a frame, and compares the vertices that the GPU would draw with the reference's.
// They are measured from an origin in each model's space.
func (r *rig) check(origin mgl64.Vec3, objects ...*Object) {
	r.t.Helper()
	r.frame()
	positions := gputest.ReadBuffer[float32](r.t, r.culler.Vertices(geometry.PositionStream))
	bases := gputest.ReadBuffer[basis](r.t, r.culler.Vertices(geometry.BasisStream))
	for _, o := range objects {
		for i, want := range deformtest.Bake(o.model.source, o.pose.Pose, origin) {
			p := &o.pieces[i]
			instance, err := r.instances.Get(p.handles[0])
			require.NoError(r.t, err)
			wide := mgl64.Translate3D(origin.Mul(-1).Elem()).Mul4(precise.Widen(o.worldFromModel).Inv()).Mul4(precise.Widen(instance.Transform))
			place, first := precise.Narrow(wide), int(r.rangeOf(instance.Mesh).BaseVertex)
			for vertex := range want.Mesh.Positions {
				position, b := mgl32.Vec3(positions[3*(first+vertex):]), bases[first+vertex]
				normal := mgl32.Vec3{float32(b.normal[0]), float32(b.normal[1]), float32(b.normal[2])}
				tangent := mgl32.Vec3{float32(b.tangent[0]), float32(b.tangent[1]), float32(b.tangent[2])}
				handedness := float32(math.Copysign(1, float64(b.tangent[3])*wide.Det()))
				bounds := p.drawn.bounds.Union(asset.Box{Min: position, Max: position})
				for _, c := range [...]struct {
					name         string
					off, allowed float32
				}{
					{"position", place.Mul4x1(position.Vec4(1)).Vec3().Sub(want.Mesh.Positions[vertex]).Len(), 2e-4},
					{"normal", place.Mat3().Inv().Transpose().Mul3x1(normal).Normalize().Sub(want.Mesh.Normals[vertex]).Len(), 5e-4},
					{"tangent", place.Mat3().Mul3x1(tangent).Normalize().Vec4(handedness).Sub(want.Mesh.Tangents[vertex]).Len(), 0.03},
					{"bounds", bounds.Size().Sub(p.drawn.bounds.Size()).Len(), 2e-4},
				} {
					if !(c.off <= c.allowed) {
						r.t.Fatalf("part %d, vertex %d: %s off by %v", i, vertex, c.name, c.off)
					}
				}
			}
		}
	}
}
