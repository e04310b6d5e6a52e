package rays

import (
	"image"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/deform"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/geometry"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/lights"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/cluster/clustergpu"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
	"github.com/sconce3d/sconce/sh/trace"
	"github.com/sconce3d/sconce/shadowatlas"
)

type rig struct {
	*BVH
	t testing.TB
}

func newRig(t testing.TB) rig {
	scope := gputest.Scope(t)
	instances, err := instancing.NewScene(instancing.Config{VertexStrides: geometry.Strides()})
	require.NoError(t, err)
	culler, err := instancinggpu.New(scope.Device(), instances)
	require.NoError(t, err)
	clusterer, err := clustergpu.New(scope.Device(), cluster.Config{})
	require.NoError(t, err)
	planner, err := shadowatlas.NewPlanner(shadowatlas.Config{})
	require.NoError(t, err)
	materials, table := material.NewStore(scope, nil), lights.NewTable(scope.Device(), clusterer, planner)
	for _, object := range []interface{ Release() }{culler, clusterer, materials, table} {
		scope.Adopt(object)
	}
	return rig{New(world.New(instances, deform.New(scope, culler), materials, table), table), t}
}

func (r rig) add(model *asset.Model, x float32) *world.Object {
	object, err := r.world.Add(model, mgl32.Translate3D(x, 0, 0), nil, asset.Pose{}, 1)
	require.NoError(r.t, err)
	return object
}

func (r rig) move(object *world.Object, x float32) {
	require.NoError(r.t, r.world.Update(object, mgl32.Translate3D(x, 0, 0), nil, asset.Pose{}))
}

func (r rig) synced() *trace.Snapshot {
	r.Sync(true)
	return r.Scene().Snapshot()
}

// look returns the surface that is straight ahead of a place, if any.
func (r rig) look(x float32) (trace.Surface, bool) {
	s := r.synced()
	if hit, ok := s.Cast(mgl32.Vec3{x, 0, 1}, mgl32.Vec3{0, 0, -1}, 2); ok {
		return s.Surface(hit), true
	}
	return trace.Surface{}, false
}

func (r rig) sees(x float32) bool {
	_, ok := r.look(x)
	return ok
}

// sail returns a triangle 2 m wide, around the origin.
func sail(edit func(*asset.Mesh, *asset.Material)) *asset.Model {
	mesh := &asset.Mesh{Positions: []mgl32.Vec3{{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}}, Indices: []uint32{0, 1, 2}}
	material := asset.NewMaterial(mgl32.Vec3{0.5, 0.25, 0}, 0)
	if edit != nil {
		edit(mesh, material)
	}
	return asset.NewModel(mesh, material)
}

func TestCatchingUpEqualsFollowing(t *testing.T) {
	play := func(each func(rig)) [32]byte {
		r, plain, lit := newRig(t), sail(nil), sail(nil)
		lit.Nodes[0].Copies = []asset.Transform{asset.At(0, 0, 0), asset.At(0, 3, 0)}
		lit.Nodes[0].Light = &asset.Light{Kind: asset.Spot, Color: mgl32.Vec3{1, 1, 1}, Intensity: 5, OuterCone: 1, NoShadow: true}
		each(r)
		a, b, c := r.add(plain, 0), r.add(lit, 3), r.add(lit, 6)
		each(r)
		r.move(b, 9)
		r.world.Remove(a)
		each(r)
		r.add(plain, 12)
		r.world.Remove(c)
		assert.Equal(t, []bool{false, false, false, true, true}, []bool{r.sees(0), r.sees(3), r.sees(6), r.sees(9), r.sees(12)})
		return r.synced().Fingerprint()
	}
	late := play(func(r rig) { assert.False(t, r.Scene().Pending(), "nothing is copied before the first Sync") })
	assert.Equal(t, late, play(func(r rig) { r.Sync(false) }))
}

func TestASyncOnAnotherCoreHasItsFramesMoves(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 4} {
		runtime.GOMAXPROCS(cores)
		r := newRig(t)
		mover := r.add(sail(nil), 0)
		for frame := range 20 {
			r.Begin(nil)
			x := float32(3 * frame)
			r.move(mover, x)
			if r.StartSync(); frame == 0 {
				assert.True(t, r.Scene().Snapshot().Empty(), "it starts nothing that the last frame did without")
				r.Sync(true)
			}
			_, met := r.Scene().Snapshot().Cast(mgl32.Vec3{x, 0, 1}, mgl32.Vec3{0, 0, -1}, 2)
			assert.True(t, met, "frame %d on %d cores", frame, cores)
		}
	}
}

func TestLightsAreCopied(t *testing.T) {
	r, want, white := newRig(t), trace.NewScene(), mgl32.Vec3{1, 1, 1}
	r.lights.Add(&asset.Light{Kind: asset.Spot, Color: white, Intensity: 5, Range: 7, InnerCone: 0.25, OuterCone: 0.5}, mgl32.Translate3D(1, 2, 3))
	r.Sync(true)
	r.lights.Add(&asset.Light{Color: white, Intensity: 2, NoShadow: true}, mgl32.Ident4())
	r.lights.Add(&asset.Light{Kind: asset.Directional, Color: white, Intensity: 3}, mgl32.HomogRotate3DX(-math.Pi/2))
	require.NoError(t, want.SetLamp(0, trace.Lamp{
		Position: mgl32.Vec3{1, 2, 3}, Intensity: white.Mul(5), Range: 7, Direction: mgl32.Vec3{0, 0, -1}, InnerCone: 0.25, OuterCone: 0.5,
	}))
	require.NoError(t, want.SetLamp(1, trace.Lamp{Intensity: white.Mul(2), NoShadow: true}))
	require.NoError(t, want.SetSun(0, trace.Sun{Direction: mgl32.Vec3{0, -1, 0}, Illuminance: white.Mul(3)}))
	want.Commit(true)
	assert.Equal(t, want.Snapshot().Fingerprint(), r.synced().Fingerprint())
}

func TestSmallMoversAreMetButLeaveProbesAlone(t *testing.T) {
	r := newRig(t)
	r.SetSmallest(2.5)
	object := r.add(sail(nil), 0)
	assert.True(t, r.sees(0))
	r.move(object, 3)
	assert.Equal(t, []bool{false, true}, []bool{r.sees(0), r.sees(3)})
	revision := r.synced().Revision()
	r.move(object, 6)
	assert.Equal(t, []bool{false, true}, []bool{r.sees(3), r.sees(6)})
	assert.Equal(t, revision, r.synced().Revision())
	r.SetSmallest(1.5)
	assert.True(t, r.sees(6))
	assert.Greater(t, r.synced().Revision(), revision)
}

// row returns copies 3 m apart along X.
func row(count int, from float32) []asset.Transform {
	copies := make([]asset.Transform, count)
	for i := range copies {
		copies[i] = asset.At(from+3*float32(i), 0, 0)
	}
	return copies
}

func TestACrowdIsTracedNearTheViews(t *testing.T) {
	const count = 5000
	r := newRig(t)
	look := func(x float32) {
		r.Begin([]command.View{{Transform: asset.At(x, 0, 5)}})
		r.Sync(false)
	}
	seen := func() (near []int) {
		for i := range count {
			if _, ok := r.Scene().Snapshot().Cast(mgl32.Vec3{3 * float32(i), 0, 1}, mgl32.Vec3{0, 0, -1}, 2); ok {
				near = append(near, i)
			}
		}
		return near
	}
	empty := r.synced().Fingerprint()
	crowd, err := r.world.Add(sail(nil), mgl32.Ident4(), row(count, 1.5), asset.Pose{}, 1)
	require.NoError(t, err)
	look(0)
	assert.Empty(t, seen())
	require.NoError(t, r.world.Update(crowd, mgl32.Ident4(), row(count, 0), asset.Pose{}))
	look(0)
	near := seen()
	require.Len(t, near, mostExtras)
	assert.Equal(t, mostExtras-1, slices.Max(near))

	for range count/scanned + 2 {
		look(3 * count)
	}
	near = seen()
	require.Len(t, near, mostExtras)
	assert.Equal(t, count-mostExtras, slices.Min(near))

	require.NoError(t, r.world.Update(crowd, mgl32.Translate3D(-1, 0, 0), row(count, -2), asset.Pose{}))
	look(3 * count)
	require.NotEmpty(t, slices.Collect(r.world.Streams()))
	assert.Equal(t, count-2, slices.Max(seen()), "a streamed crowd is met where it is drawn")

	require.NoError(t, r.world.Update(crowd, mgl32.Ident4(), row(2, 0), asset.Pose{}))
	look(0)
	look(0)
	assert.Equal(t, []int{0, 1}, seen())
	assert.Equal(t, empty, r.synced().Fingerprint(), "baked files know nothing of crowds")
	r.world.Remove(crowd)
	look(0)
	assert.Empty(t, seen())
}

func TestDeformedTrianglesStayWithinTheirBudget(t *testing.T) {
	const each = mostDeformed / 64
	r, figure := newRig(t), sail(func(m *asset.Mesh, _ *asset.Material) {
		m.Morphs, m.Indices = []asset.Morph{{}}, slices.Repeat(m.Indices, each)
	})
	figure.Nodes[0].Weights = []float32{0}
	for i := range 70 {
		r.add(figure, float32(3*i))
	}
	poses, _, _ := r.synced().Posed()
	assert.Equal(t, 64, poses)
}

func TestWhatRaysCannotMeetIsLeftOut(t *testing.T) {
	r := newRig(t)
	for name, model := range map[string]*asset.Model{
		"points": sail(func(m *asset.Mesh, _ *asset.Material) { m.Topology = asset.Points }),
		"glass":  sail(func(_ *asset.Mesh, m *asset.Material) { m.AlphaMode, m.BaseColor[3] = asset.Blend, 0.2 }),
		"a hole": sail(func(_ *asset.Mesh, m *asset.Material) {
			m.AlphaMode, m.BaseColorMap.Image = asset.Mask, image.NewNRGBA(image.Rect(0, 0, 1, 1))
		}),
	} {
		r.add(model, 0)
		assert.False(t, r.sees(0), name)
	}
}

func TestMaterials(t *testing.T) {
	// Schlick's term has a mean of 1/21 over a uniform sky.
	const coat = 0.04 + 0.96/21
	base, r, x := mgl32.Vec3{0.5, 0.25, 0}, newRig(t), float32(0)
	for name, c := range map[string]struct {
		edit func(*asset.Material)
		want trace.Surface
	}{
		"glossy": {func(*asset.Material) {}, trace.Surface{Albedo: base.Mul(1 - coat).Add(mgl32.Vec3{coat, coat, coat})}},
		"matte":  {func(m *asset.Material) { m.Specular, m.BaseColor[3] = 0, 0 }, trace.Surface{Albedo: base}},
		"metal":  {func(m *asset.Material) { m.Metallic = 1 }, trace.Surface{Albedo: base}},
		"unlit":  {func(m *asset.Material) { m.Unlit = true }, trace.Surface{Emission: base}},
		"monitor": {func(m *asset.Material) {
			m.Specular, m.Emissive, m.EmissiveMap.Target = 0, mgl32.Vec3{10, 0, 0}, &asset.Target{Width: 1, Height: 1}
		}, trace.Surface{Albedo: base, Emission: mgl32.Vec3{1.8, 0, 0}}},
	} {
		x += 3
		r.add(sail(func(_ *asset.Mesh, m *asset.Material) { c.edit(m) }), x)
		got, _ := r.look(x)
		assert.InDeltaSlice(t, c.want.Albedo[:], got.Albedo[:], 2e-3, name)
		assert.InDeltaSlice(t, c.want.Emission[:], got.Emission[:], 2e-3, name)
	}
}

// BenchmarkCrowd times what a frame does for 100,000 copies that all move, apart from moving them.
func BenchmarkCrowd(b *testing.B) {
	r, copies := newRig(b), row(100_000, 0)
	crowd, err := r.world.Add(sail(nil), mgl32.Ident4(), copies, asset.Pose{}, 1)
	require.NoError(b, err)
	r.Sync(true)
	for frame := float32(0); b.Loop(); frame++ {
		b.StopTimer()
		require.NoError(b, r.world.Update(crowd, mgl32.Translate3D(frame, 0, 0), copies, asset.Pose{}))
		b.StartTimer()
		r.Begin([]command.View{{Transform: asset.At(5000, 0, 5)}})
		r.Sync(false)
	}
}
