package trace_test

import (
	"fmt"
	"image"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/sh/internal/tracetest"
	"github.com/sconce3d/sconce/sh/trace"
)

func TestHandlesAreChecked(t *testing.T) {
	scene := trace.NewScene()
	instance := trace.Instance{Mesh: tracetest.Must(scene.AddMesh(tracetest.Square())), Material: tracetest.Must(scene.AddMaterial(trace.Material{}))}
	id := tracetest.Must(scene.Add(instance))
	assert.ErrorIs(t, scene.RemoveMesh(instance.Mesh), trace.ErrInUse)
	assert.ErrorIs(t, scene.RemoveMaterial(instance.Material), trace.ErrInUse)
	require.NoError(t, scene.Remove(id))
	require.NoError(t, scene.RemoveMesh(instance.Mesh))
	require.NoError(t, scene.RemoveMaterial(instance.Material))
	tracetest.Put(scene, tracetest.Square(), trace.Material{}, mgl32.Ident4())
	_, err := scene.Add(instance)
	for _, err := range []error{
		err, scene.Remove(id), scene.Move(id, mgl32.Ident4()), scene.Remove(trace.InstanceID{}),
		scene.RemoveMesh(instance.Mesh), scene.RemoveMaterial(instance.Material),
	} {
		assert.ErrorIs(t, err, trace.ErrStaleHandle)
	}
}

func TestBadInputIsNamed(t *testing.T) {
	scene, three := trace.NewScene(), make([]mgl32.Vec3, 3)
	mesh := func(m trace.Mesh) error { _, err := scene.AddMesh(m); return err }
	mapped := func(m trace.Map) error { _, err := scene.AddMaterial(trace.Material{ColorMap: m}); return err }
	for want, err := range map[string]error{
		"2 indices":       mesh(trace.Mesh{Positions: three, Indices: []uint32{0, 1}}),
		"index 3 is past": mesh(trace.Mesh{Positions: three, Indices: []uint32{0, 1, 3}}),
		"1 Colors for 3":  mesh(trace.Mesh{Positions: three, Indices: []uint32{0, 1, 2}, Colors: make([]mgl32.Vec4, 1)}),
		"UV set 2":        mapped(trace.Map{UVSet: 2}),
		"wrap mode 9":     mapped(trace.Map{WrapV: 9}),
		"has no pixels":   mapped(trace.Map{Image: &image.NRGBA{}}),
		"lamp -1":         scene.SetLamp(-1, trace.Lamp{}),
		"sun 256":         scene.SetSun(trace.MaxSuns, trace.Sun{}),
	} {
		assert.ErrorContains(t, err, want)
	}
	require.NoError(t, scene.SetLamp(0, trace.Lamp{Position: mgl32.Vec3{nan}, Intensity: mgl32.Vec3{1}}))
	require.NoError(t, scene.SetSun(0, trace.Sun{Illuminance: mgl32.Vec3{1}}))
	assert.False(t, scene.Pending())
}

func TestLargeInstancesAreMergedThoughSmallOnesAreTooMany(t *testing.T) {
	scene := trace.NewScene()
	paint := tracetest.Must(scene.AddMaterial(trace.Material{}))
	square, ball := tracetest.Must(scene.AddMesh(tracetest.Square())), tracetest.Must(scene.AddMesh(tracetest.Ball(40)))
	add := func(mesh trace.MeshID, x, size float32) trace.InstanceID {
		return tracetest.Must(scene.Add(trace.Instance{Mesh: mesh, Material: paint, Transform: mgl32.Translate3D(x, 0, 0).Mul4(mgl32.Scale3D(size, size, size))}))
	}
	walls := []trace.InstanceID{add(square, 0, 20), add(square, 50, 20)}
	var props []trace.InstanceID
	for i := range 400 {
		props = append(props, add(ball, float32(i), 0.1))
	}
	scene.Commit(true)
	assert.True(t, scene.Merged(walls[0]) && scene.Merged(walls[1]))
	assert.False(t, slices.ContainsFunc(props, scene.Merged))
	assert.InDelta(t, depth(scene.Snapshot(), 0.5, 5)-0.1, depth(scene.Snapshot(), 3, 0), 0.002)
}

func TestCommitsThatDoNotWaitCatchUp(t *testing.T) {
	scene := trace.NewScene()
	empty := scene.Snapshot()
	id := tracetest.Put(scene, tracetest.Ball(40), trace.Material{}, mgl32.Ident4())
	scene.Commit(false)
	require.NoError(t, scene.Move(id, mgl32.Translate3D(0, 0, 2)))
	for scene.Pending() {
		scene.Commit(false)
		runtime.Gosched()
	}
	assert.InDelta(t, 7, depth(scene.Snapshot(), 0, 0), 1e-3)
	_, ok := empty.Bounds()
	assert.False(t, ok)
}

func TestAnInstanceThatIsReplacedInEachCommitIsNeverMissing(t *testing.T) {
	scene := trace.NewScene()
	id := tracetest.Put(scene, tracetest.Square(), trace.Material{}, mgl32.Ident4())
	scene.Commit(true)
	var last trace.Instance
	for i := range 8 {
		mesh, err := scene.AddMesh(tracetest.Ball(80))
		require.NoError(t, err)
		material, err := scene.AddMaterial(trace.Material{Emission: mgl32.Vec3{float32(i % 2), 0, 0}})
		require.NoError(t, err)
		next := trace.Instance{Mesh: mesh, Material: material, Transform: mgl32.Translate3D(0, 0, 2), Moving: true}
		require.NoError(t, scene.Replace(id, next))
		if i > 0 {
			require.NoError(t, scene.RemoveMesh(last.Mesh))
			require.NoError(t, scene.RemoveMaterial(last.Material))
		}
		last = next
		scene.Commit(i%3 == 2)
		_, shown := scene.Snapshot().Transform(id)
		assert.True(t, shown, "in commit %d", i)
	}
	assert.InDelta(t, 7, depth(tracetest.Committed(scene), 0, 0), 1e-3)
}

func memoryOf(now, since *trace.Snapshot, memory []byte) []byte {
	memory = append(memory, make([]byte, now.Size()-len(memory))...)
	for offset, data := range now.Writes(since) {
		copy(memory[offset:], data)
	}
	return memory
}

func TestTheSameEditsGiveTheSameMemoryAndItStaysSmall(t *testing.T) {
	a, b := tracetest.NewEditor(1), tracetest.NewEditor(1)
	var patched []byte
	var last *trace.Snapshot
	for round := range 600 {
		for _, e := range []*tracetest.Editor{a, b} {
			e.Edit()
			e.Scene.Commit(true)
		}
		if round%3 == 0 {
			patched, last = memoryOf(a.Scene.Snapshot(), last, patched), a.Scene.Snapshot()
			require.True(t, string(patched) == string(memoryOf(b.Scene.Snapshot(), nil, nil)), "round %d", round)
		}
	}
	assert.Less(t, last.Size(), 3*a.Fresh().Size())
}

func TestChangesHoldWhatMoved(t *testing.T) {
	scene := trace.NewScene()
	id := tracetest.Put(scene, tracetest.Square(), trace.Material{}, mgl32.Ident4())
	history := []*trace.Snapshot{tracetest.Committed(scene)}
	for i := range 40 {
		require.NoError(t, scene.Move(id, mgl32.Translate3D(0, 0, float32(i+1))))
		history = append(history, tracetest.Committed(scene))
	}
	assert.Empty(t, history[40].Changes(history[40]))
	for i, since := range history[:40] {
		boxes := history[40].Changes(since)
		assert.InDelta(t, i, boxes[0].Min[2], 1e-3)
		assert.InDelta(t, 40, boxes[len(boxes)-1].Max[2], 1e-3)
	}
}

func TestFingerprint(t *testing.T) {
	type parts struct {
		mesh      trace.Mesh
		material  trace.Material
		transform mgl32.Mat4
		lamp      trace.Lamp
		sun       trace.Sun
	}
	of := func(edit func(*parts)) string {
		p := parts{
			tracetest.Square(), trace.Material{ColorMap: trace.Map{Image: image.NewNRGBA(image.Rect(0, 0, 2, 2))}}, mgl32.Translate3D(1, 2, 3),
			trace.Lamp{Intensity: mgl32.Vec3{1, 2, 3}}, trace.Sun{Direction: ahead, Illuminance: mgl32.Vec3{1, 1, 1}},
		}
		edit(&p)
		scene := trace.NewScene()
		tracetest.Put(scene, p.mesh, p.material, p.transform)
		require.NoError(t, scene.SetLamp(0, p.lamp))
		require.NoError(t, scene.SetSun(0, p.sun))
		return fmt.Sprintf("%x", tracetest.Committed(scene).Fingerprint())
	}
	// Baked files keep fingerprints, so one that changes makes them all warn.
	const plain = "3a72e4b5fd84df97e95242db2e4e46ed4001989467ba89a5f7258cd39532832d"
	assert.Equal(t, plain, of(func(*parts) {}))
	assert.Equal(t, plain, of(func(p *parts) { p.transform[1], p.transform[12] = 1e-8, 1.0000001 }))
	assert.Equal(t, plain, of(func(p *parts) { p.mesh.Positions[0][0] *= 1.0000001; p.material.Coat = 0.04 }))
	assert.Equal(t, plain, of(func(p *parts) {
		slices.Reverse(p.mesh.Positions)
		slices.Reverse(p.mesh.UVs[0])
		p.mesh.Indices = slices.Concat(p.mesh.Indices[3:], p.mesh.Indices[:3])
		for i := range p.mesh.Indices {
			p.mesh.Indices[i] = 3 - p.mesh.Indices[i]
		}
	}))
	for i, edit := range []func(*parts){
		func(p *parts) { slices.Reverse(p.mesh.Indices) },
		func(p *parts) { p.mesh.Positions[0][0] = -2 },
		func(p *parts) { p.material.ColorMap.Image.Pix[15] = 1 },
		func(p *parts) { p.material.Emission[0] = 1e-6 },
		func(p *parts) { p.transform[12] = 1.01 },
		func(p *parts) { p.lamp.Intensity = p.lamp.Intensity.Mul(1.01) },
		func(p *parts) { p.sun.Direction[0] = 0.01 },
	} {
		assert.NotEqual(t, plain, of(edit), "edit %d", i)
	}
}

func TestMoversFollowEachCommitWhileALargeBuildRuns(t *testing.T) {
	scene := trace.NewScene()
	door := tracetest.Put(scene, tracetest.Square(), trace.Material{}, mgl32.Ident4())
	scene.Commit(false)
	tracetest.Put(scene, tracetest.Ball(100), trace.Material{}, mgl32.Translate3D(5, 0, 0))
	commits := 0
	for ; commits == 0 || scene.Pending(); commits++ {
		z := float32(commits%2 + 1)
		require.NoError(t, scene.Move(door, mgl32.Translate3D(0, 0, z)))
		scene.Commit(false)
		require.InDelta(t, 10-z, depth(scene.Snapshot(), 0, 0), 1e-3)
	}
	assert.Greater(t, commits, 1)
	assert.InDelta(t, 9, depth(scene.Snapshot(), 5, 0), 1e-2)
}

func TestEditsAroundLargeBuildsAreNeverLost(t *testing.T) {
	e := tracetest.NewEditor(2)
	var patched []byte
	var last *trace.Snapshot
	for round := range 6 {
		far := tracetest.Put(e.Scene, tracetest.Ball(50), trace.Material{}, mgl32.Translate3D(100, 0, 0))
		for range 40 {
			e.Edit()
			e.Scene.Commit(false)
			now := e.Scene.Snapshot()
			patched, last = memoryOf(now, last, patched[:min(len(patched), now.Size())]), now
		}
		require.True(t, string(patched) == string(memoryOf(last, nil, nil)), "round %d", round)
		require.NoError(t, e.Scene.Remove(far))
		got, want := tracetest.Committed(e.Scene), e.Fresh()
		require.Equal(t, want.Fingerprint(), got.Fingerprint())
		unlike := 0
		for range 500 {
			from, way := e.Point(4), e.Direction()
			if !tracetest.Ask(got, from, way, 9).Like(tracetest.Ask(want, from, way, 9)) {
				unlike++
			}
		}
		assert.LessOrEqual(t, unlike, 1, "round %d", round)
	}
}

func TestDetailsAreMetButChangeNothing(t *testing.T) {
	scene := trace.NewScene()
	tracetest.Put(scene, tracetest.Square(), trace.Material{}, mgl32.Ident4())
	before := tracetest.Committed(scene)
	bullet := tracetest.Must(scene.Add(trace.Instance{
		Mesh: tracetest.Must(scene.AddMesh(tracetest.Square())), Material: tracetest.Must(scene.AddMaterial(trace.Material{})),
		Transform: mgl32.Ident4(), Detail: true,
	}))
	require.NoError(t, scene.Move(bullet, mgl32.Translate3D(0, 0, 3)))
	after := tracetest.Committed(scene)
	assert.InDelta(t, 7, depth(after, 0, 0), 1e-3)
	assert.Empty(t, after.Changes(before))
	assert.Equal(t, before.Revision(), after.Revision())
	assert.Equal(t, before.Fingerprint(), after.Fingerprint())
}

func TestOnlyAChangeOfLevelReplacesTheScene(t *testing.T) {
	scene := trace.NewScene()
	level := func(rooms int, x float32) (ids []trace.InstanceID) {
		for i := range rooms {
			ids = append(ids, tracetest.Put(scene, tracetest.Ball(4), trace.Material{}, mgl32.Translate3D(x, 0, float32(3*i))))
		}
		return ids
	}
	tracetest.Put(scene, tracetest.Square(), trace.Material{}, mgl32.Scale3D(1000, 1000, 1))
	first := level(4, 0)
	count := tracetest.Committed(scene).Replaced()
	require.NoError(t, scene.Remove(level(1, 5)[0]))
	for _, id := range first {
		require.NoError(t, scene.Move(id, mgl32.Translate3D(9, 0, 0)))
	}
	assert.Equal(t, count, tracetest.Committed(scene).Replaced())
	far := level(9, 5000)
	assert.Equal(t, count, tracetest.Committed(scene).Replaced())
	for _, id := range slices.Concat(first, far) {
		require.NoError(t, scene.Remove(id))
	}
	level(13, 0)
	assert.Equal(t, count+1, tracetest.Committed(scene).Replaced())
}
