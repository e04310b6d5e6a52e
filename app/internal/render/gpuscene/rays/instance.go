package rays

import (
	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/sh/trace"
)

// instance is a piece in the scene at one of its places. The zero value is none.
type instance struct {
	id       trace.InstanceID
	mesh     *asset.Mesh
	material *tinted
}

// put adds an instance, moves it, or gives it the piece's new mesh or material.
func (r *replica) put(old instance, p *piece, place int, how trace.Instance) instance {
	key := p.tintAt(place)
	if old.mesh == p.source && old.material.key == key {
		if must(r.scene.Move(old.id, how.Transform)); how.Pose != (trace.Pose{}) {
			must(r.scene.SetPose(old.id, how.Pose))
		}
		return old
	}
	in := instance{old.id, p.source, r.acquireTint(key)}
	if p.kept != in.material {
		r.letGo(p.kept)
		p.kept = r.acquireTint(key)
	}
	how.Mesh, how.Material = r.acquireMesh(in.mesh), in.material.id
	if old.mesh == nil {
		var err error
		in.id, err = r.scene.Add(how)
		must(err)
		return in
	}
	must(r.scene.Replace(in.id, how))
	r.dropMesh(old.mesh)
	r.letGo(old.material)
	return in
}

func (r *replica) remove(in instance) {
	must(r.scene.Remove(in.id))
	r.dropMesh(in.mesh)
	r.letGo(in.material)
}

func (r *replica) acquireMesh(source *asset.Mesh) trace.MeshID {
	id, err := r.meshes.Acquire(source, func() (trace.MeshID, error) { return r.scene.AddMesh(meshOf(source)) })
	must(err)
	return id
}

func (r *replica) dropMesh(source *asset.Mesh) {
	if source != nil {
		r.meshes.Drop(source, func(id trace.MeshID) { must(r.scene.RemoveMesh(id)) })
	}
}
