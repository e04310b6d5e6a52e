// Package kit is what the demos are built from: meshes, painted materials and pieces of architecture.
// Its meshes have UVs in metres, so that a brick is as large on one as on another.
package kit

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

// Set builds one model. Whatever it is given again becomes another copy.
type Set struct {
	*store
	frame asset.Transform
}

type store struct {
	model asset.Model
	nodes map[asset.Part]int
	boxes map[mgl32.Vec3]*asset.Mesh
}

// NewSet returns an empty set.
func NewSet() Set {
	return Set{&store{nodes: map[asset.Part]int{}, boxes: map[mgl32.Vec3]*asset.Mesh{}}, asset.At(0, 0, 0)}
}

// In returns the same set with its origin and axes moved. The scale must be the same on every axis.
func (s Set) In(at asset.Transform) Set { return Set{s.store, at.In(s.frame)} }

// Add places a mesh.
func (s Set) Add(mesh *asset.Mesh, material *asset.Material, at asset.Transform) {
	part := asset.Part{Mesh: mesh, Material: material}
	i, known := s.nodes[part]
	if !known {
		i = len(s.model.Nodes)
		s.nodes[part] = i
		s.model.Nodes = append(s.model.Nodes, asset.Node{Parent: asset.NoParent, Transform: asset.At(0, 0, 0), Parts: []asset.Part{part}})
	}
	s.model.Nodes[i].Copies = append(s.model.Nodes[i].Copies, at.In(s.frame))
}

// Box places a box of a size, with edges that are rounded enough to catch the light.
func (s Set) Box(material *asset.Material, at asset.Transform, x, y, z float32) {
	size := mgl32.Vec3{x, y, z}
	if s.boxes[size] == nil {
		s.boxes[size] = roundedBox(size, min(min(x, y, z)/5, 0.025))
	}
	s.Add(s.boxes[size], material, at)
}

// Light places a light.
func (s Set) Light(light asset.Light, at asset.Transform) {
	s.model.Nodes = append(s.model.Nodes, asset.Node{Parent: asset.NoParent, Transform: at.In(s.frame), Light: &light})
}

// Model returns what has been built. Nothing may be added afterwards.
func (s Set) Model() *asset.Model { return &s.model }

// Point returns a point light of an sRGB colour.
func Point(color uint32, candela, reach float32) asset.Light {
	return asset.Light{Color: asset.SRGB(color), Intensity: candela, Range: reach}
}

// Spot returns a soft spot that is dark beyond some degrees from its axis.
func Spot(color uint32, candela, reach, degrees float32) asset.Light {
	light := Point(color, candela, reach)
	light.Kind, light.OuterCone, light.InnerCone = asset.Spot, mgl32.DegToRad(degrees), mgl32.DegToRad(0.4*degrees)
	return light
}

// Aim returns the transform that stands at one point and looks at another.
func Aim(x, y, z, toX, toY, toZ float32) asset.Transform {
	return asset.At(x, y, z).LookingAt(mgl32.Vec3{toX, toY, toZ})
}
