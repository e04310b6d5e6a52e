package tracetest

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/sconce3d/sconce/sh/trace"
)

// Editor changes a scene at random, and remembers what it holds.
type Editor struct {
	Random
	Scene  *trace.Scene
	Centre mgl32.Vec3
	Things []Thing
}

// Thing is an instance, with what it was made from.
type Thing struct {
	trace.Instance
	id       trace.InstanceID
	Geometry trace.Mesh
	Look     trace.Material
	placed   []mgl64.Vec3
}

// NewEditor returns a committed scene of 60 things. With an odd seed it is 5 km from the origin.
func NewEditor(seed uint64) *Editor {
	e := &Editor{Random: Seeded(seed), Scene: trace.NewScene(), Centre: mgl32.Vec3{3000, 100, -4000}.Mul(float32(seed % 2))}
	for range 60 {
		e.add()
	}
	e.Scene.Commit(true)
	return e
}

// Edit adds, moves or removes a few things.
func (e *Editor) Edit() {
	for range 1 + e.IntN(3) {
		i := e.IntN(len(e.Things))
		switch t := &e.Things[i]; e.IntN(4) {
		case 0:
			e.add()
		case 1:
			check(e.Scene.Remove(t.id))
			check(e.Scene.RemoveMesh(t.Mesh))
			check(e.Scene.RemoveMaterial(t.Material))
			e.Things = slices.Delete(e.Things, i, i+1)
		default:
			t.place(e.Transform(e.Centre))
			check(e.Scene.Move(t.id, t.Transform))
		}
	}
}

func check(err error) {
	if err != nil && !errors.Is(err, trace.ErrInUse) {
		panic(err)
	}
}

func (e *Editor) add() {
	t := Thing{Instance: trace.Instance{Moving: e.IntN(8) == 0}}
	if len(e.Things) > 0 && e.IntN(2) == 0 {
		other := e.Things[e.IntN(len(e.Things))]
		t.Mesh, t.Geometry = other.Mesh, other.Geometry
	} else {
		t.Geometry = e.Soup(1 + e.IntN(30))
		t.Mesh = Must(e.Scene.AddMesh(t.Geometry))
	}
	if len(e.Things) > 0 && e.IntN(2) == 0 {
		other := e.Things[e.IntN(len(e.Things))]
		t.Material, t.Look = other.Material, other.Look
	} else {
		t.Look = e.Material()
		t.Material = Must(e.Scene.AddMaterial(t.Look))
	}
	t.place(e.Transform(e.Centre))
	t.id = Must(e.Scene.Add(t.Instance))
	e.Things = append(e.Things, t)
}

// Fresh returns a new scene of the same things, added in reverse and sharing nothing.
func (e *Editor) Fresh() *trace.Snapshot {
	scene := trace.NewScene()
	for _, t := range slices.Backward(e.Things) {
		Put(scene, t.Geometry, t.Look, t.Transform)
	}
	return Committed(scene)
}
