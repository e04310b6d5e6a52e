package world

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/deform/deformtest"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/geometry"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/shadowatlas"
)

var origin, identity = mgl64.Vec3{}, mgl32.Ident4()

// Objects come, change and go, some within one frame, while every buffer grows.
func TestVerticesEqualTheReferenceAfterAnyEdits(t *testing.T) {
	r, random := newRig(t), rand.New(rand.NewPCG(1, 0))
	var models []*asset.Model
	for seed := range uint64(8) {
		model := deformtest.Figure(seed, 6+2*int(seed))
		if seed%3 == 2 {
			model.Nodes[0].Transform.Scale[1] = -1
		}
		models = append(models, model)
	}
	pose := func() asset.Pose {
		clips := []string{"", "a", "b", asset.AllClips}
		return asset.Pose{Play: at(clips[random.IntN(4)], random.Float64()).Play, From: at("b", 0.5).Play, Fade: 2*random.Float32() - 1}
	}
	place := func() mgl32.Mat4 {
		return asset.At(random.Float32(), 0, 0).Turned(random.Float32(), 0).Scaled(float32(4*random.IntN(2)-2), 2, 2).Matrix()
	}
	var objects []*Object
	for range 60 {
		for range 4 {
			if edit := random.IntN(7); edit < 2 || len(objects) == 0 {
				objects = append(objects, r.add(models[random.IntN(len(models))], place(), pose()))
			} else if i := random.IntN(len(objects)); edit < 4 {
				r.Remove(objects[i])
				objects = slices.Delete(objects, i, i+1)
			} else if o := objects[i]; edit == 4 {
				require.NoError(t, r.Update(o, place(), nil, o.pose.Pose))
			} else if random.IntN(2) == 0 {
				var batch Batch
				require.True(t, r.Move(&batch, o, new(place()), new(pose())))
				r.Commit(&batch)
			} else {
				require.NoError(t, r.Update(o, []mgl32.Mat4{o.worldFromModel, place()}[edit-5], nil, pose()))
			}
		}
		r.check(origin, objects...)
	}
}

func TestADispatchOfSeveralRows(t *testing.T) {
	r := newRig(t)
	r.check(origin, r.add(deformtest.Figure(3, 220), identity, at("a", 0.3)))
}

func TestSkinningIsPreciseFarFromTheModelsOrigin(t *testing.T) {
	r, model := newRig(t), deformtest.Figure(3, 8)
	model.Nodes[0].Transform.Position = mgl32.Vec3{3e5, 0, -1e6}
	model.Nodes[len(model.Nodes)-1].Parts = nil // it is rigid, and as precise as its one matrix
	r.check(mgl64.Vec3{3e5, 0, -1e6}, r.add(model, identity, at("a", 0.3)))
}

func TestHeldPartsAreNotUploadedAgain(t *testing.T) {
	r, model := newRig(t), deformtest.Figure(3, 32)
	part := model.Nodes[len(model.Nodes)-1].Parts[0]
	piecemeal := asset.NewModel(part.Mesh, part.Material)
	require.NoError(t, r.Hold(piecemeal))
	assert.Greater(t, r.frame(), 64*len(part.Mesh.Positions))
	require.NoError(t, r.Hold(model))
	r.Drop(piecemeal)
	assert.Zero(t, r.frame())
	r.check(origin, r.add(model, identity, at("a", 0.3)))
}

func TestOnlyWhatChangedIsUploaded(t *testing.T) {
	r, model := newRig(t), deformtest.Figure(3, 8)
	ended := func(seconds float64) asset.Pose {
		return asset.Pose{Play: asset.Play{Clip: "a", Seconds: seconds, Once: true}}
	}
	object := r.add(model, identity, ended(2))
	r.frame()
	require.NoError(t, r.Update(object, identity, nil, ended(3)))
	assert.Zero(t, r.frame(), "the pose has the same values")
	require.NoError(t, r.Update(object, mgl32.Translate3D(1, 0, 0), nil, ended(4)))
	assert.LessOrEqual(t, r.frame(), 3*68, "the instances move, and are not skinned again")
	require.NoError(t, r.Update(object, identity, nil, ended(0.5)))
	assert.Greater(t, r.frame(), 2*48*deformtest.Joints)
}

func TestSteadyUpdateAllocatesNothing(t *testing.T) {
	r, model := newRig(t), deformtest.Figure(3, 8)
	model.Nodes[2].Light = &asset.Light{Range: 1}
	object, seconds := r.add(model, identity, asset.Pose{}), 0.0
	assert.Zero(t, testing.AllocsPerRun(50, func() {
		seconds += 0.01
		must(r.Update(object, mgl32.Translate3D(float32(seconds), 0, 0), nil, asset.Pose{Play: at("a", seconds).Play, From: at("b", seconds).Play, Fade: 0.5}))
	}))
}

// field returns still cubes, of which the clip "a" moves the first along X at a metre a second.
func field(cubes int) *asset.Model {
	model := asset.NewModel(asset.Cube(), asset.NewMaterial(mgl32.Vec3{}, 1))
	model.Nodes = slices.Repeat(model.Nodes, cubes)
	model.Clips = []asset.Clip{{Name: "a", Channels: []asset.Channel{{Times: []float32{0, 8}, Values: []float32{0, 0, 0, 8, 0, 0}}}}}
	return model
}

func TestChangesAreReportedForTheInstancesThatChange(t *testing.T) {
	r := newRig(t)
	cubes := func(xs ...float32) (boxes []asset.Box) {
		for _, x := range xs {
			boxes = append(boxes, asset.Box{Min: mgl32.Vec3{x - 0.5, -0.5, -0.5}, Max: mgl32.Vec3{x + 0.5, 0.5, 0.5}})
		}
		return boxes
	}
	object := r.add(field(2), identity, at("a", 1))
	require.NoError(t, r.Update(object, identity, nil, at("a", 2)))
	require.NoError(t, r.Update(object, identity, nil, at("a", 3)))
	assert.ErrorContains(t, r.Update(object, mgl32.Mat4{}, nil, at("z", 4)), `no animation is named "z"`)
	assert.Equal(t, shadowatlas.Frame{
		Scene: asset.Box{Min: cubes(0)[0].Min, Max: cubes(3)[0].Max}, Movers: cubes(3), StillsChanged: cubes(1, 0, 1), MoversChanged: cubes(2, 2, 3),
	}, r.TakeCasters())
	r.Remove(object)
	assert.Equal(t, shadowatlas.Frame{
		Scene: aabb.Empty(), Movers: []asset.Box{}, StillsChanged: cubes(0), MoversChanged: cubes(3),
	}, r.TakeCasters())
}

func TestAPoseThatIsNotFiniteHidesOnlyItself(t *testing.T) {
	r, spoilt := newRig(t), deformtest.Figure(3, 8)
	spoilt.Nodes[1].Transform.Position[0] = float32(math.NaN())
	object, sound := r.add(spoilt, identity, asset.Pose{}), r.add(deformtest.Figure(4, 8), identity, asset.Pose{})
	require.NoError(t, r.Update(object, mgl32.Translate3D(1, 0, 0), nil, asset.Pose{}))
	r.check(origin, sound)
	assert.Len(t, r.instances.Cull(everything()), 3)
	require.NoError(t, r.Update(object, identity, nil, at("a", 0.5)))
	r.check(origin, object, sound)
	assert.Len(t, r.instances.Cull(everything()), 6)
}

func everything() instancing.View {
	view := instancing.View{Layers: 1}
	for i := range view.Frustum {
		view.Frustum[i][3] = 1
	}
	return view
}

func TestRemovedObjectsLeaveNothingBehind(t *testing.T) {
	r := newRig(t)
	var sizes []uint64
	for range 20 {
		model := deformtest.Figure(3, 16)
		model.Nodes[len(model.Nodes)-1].Parts[0].Material.AlphaMode = asset.Blend
		object := r.add(model, identity, at("a", 0.5))
		r.frame()
		require.NoError(t, r.Update(object, identity, nil, at("b", 0.5)))
		r.Remove(object)
		assert.Less(t, r.frame(), 48*deformtest.Joints+3*68, "nothing is skinned")
		sizes = append(sizes, r.culler.Vertices(geometry.PositionStream).GetSize()+r.culler.Indices().GetSize())
	}
	assert.Equal(t, sizes[0], sizes[19])
	assert.Zero(t, r.instances.Len())
}

func BenchmarkOneNodeOf100000(b *testing.B) {
	r := newRig(b)
	object, seconds := r.add(field(100_000), identity, asset.Pose{}), 0.0
	for b.Loop() {
		seconds += 0.01
		must(r.Update(object, identity, nil, at("a", seconds)))
	}
}

// A hundred figures, each with three shapes of 2,145 vertices.
func BenchmarkCrowd(b *testing.B) {
	r, model := newRig(b), deformtest.Figure(3, 64)
	var objects []*Object
	for range 100 {
		objects = append(objects, r.add(model, identity, asset.Pose{}))
	}
	r.frame()
	seconds := 0.0
	update := func() {
		seconds += 0.01
		for _, o := range objects {
			must(r.Update(o, identity, nil, at("a", seconds)))
		}
	}
	b.Run("update", func(b *testing.B) {
		for b.Loop() {
			update()
		}
	})
	b.Run("frame", func(b *testing.B) {
		gputest.Bench(b, func(encoder *wgpu.CommandEncoder, timer *gpu.Timer) error {
			update()
			_, err := r.record(encoder, timer)
			return err
		})
	})
}
