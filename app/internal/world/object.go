package world

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/lights"
	"github.com/sconce3d/sconce/instancing"
)

// Object is one model in the world.
type Object struct {
	model *asset.Model
	// Both are in the order of the model's nodes; a node's instances go by place, then by part.
	instances []instancing.Handle
	lights    []lights.ID
}

// Add puts a model in the world. It is seen by views whose layers share a bit with its own.
func (w *World) Add(model *asset.Model, worldFromModel mgl32.Mat4, layers uint32) (*Object, error) {
	parts, err := w.acquire(model)
	if err != nil {
		return nil, err
	}
	object := &Object{model: model}
	for i, worldFromNode := range model.WorldFromNodes(worldFromModel, asset.Pose{}) {
		node := &model.Nodes[i]
		if node.Light != nil {
			object.lights = append(object.lights, w.lights.Add(node.Light, worldFromNode))
		}
		for place := range node.Places(worldFromNode) {
			for k := range parts[i] {
				p := &parts[i][k]
				handle, err := w.instances.Add(instancing.Instance{
					Mesh: p.mesh.id, Pipeline: uint32(p.variant), Material: uint32(p.material), Transform: place, Layers: layers,
				})
				if err != nil {
					w.Remove(object)
					return nil, err
				}
				object.instances = append(object.instances, handle)
				w.watch(handle, p)
			}
		}
	}
	return object, nil
}

// Move moves an object.
func (w *World) Move(object *Object, worldFromModel mgl32.Mat4) {
	instances, ids := object.instances, object.lights
	for i, worldFromNode := range object.model.WorldFromNodes(worldFromModel, asset.Pose{}) {
		node := &object.model.Nodes[i]
		if node.Light != nil {
			w.lights.Set(ids[0], node.Light, worldFromNode)
			ids = ids[1:]
		}
		for place := range node.Places(worldFromNode) {
			for _, handle := range instances[:len(node.Parts)] {
				must(w.instances.Move(handle, place))
			}
			instances = instances[len(node.Parts):]
		}
	}
}

// Remove takes an object out of the world. It must not be used again.
func (w *World) Remove(object *Object) {
	for _, handle := range object.instances {
		must(w.instances.Remove(handle))
		w.unwatch(handle)
	}
	for _, id := range object.lights {
		w.lights.Remove(id)
	}
	w.Drop(object.model)
}
