package engine

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/query"
	"github.com/sconce3d/sconce/app/internal/render/command"
)

// Ray is the path of a [Tick.Raycast] or a [Tick.SphereCast].
type Ray struct {
	Origin mgl32.Vec3
	// Direction may have any length. With none, nothing is hit.
	Direction mgl32.Vec3
	// Distance is how far it goes, in metres. Default: no limit.
	Distance float32
	// Layers defaults to all.
	Layers Layers
	// Ignore, if not 0, is a draw to skip, along with its descendants.
	Ignore ID
	// BackFaces lets a Raycast hit the backs of one-sided surfaces.
	BackFaces bool
}

// At returns the point at a distance along the ray.
func (r Ray) At(distance float32) mgl32.Vec3 {
	return r.Origin.Add(r.Direction.Normalize().Mul(distance))
}

// Sphere is the volume that [Tick.Overlap] tests. Layers and Ignore are as in [Ray].
type Sphere struct {
	Centre mgl32.Vec3
	Radius float32
	Layers Layers
	Ignore ID
}

// Hit is where a query has met a surface. The zero value is no hit.
type Hit struct {
	// Placement is the static object that was hit. If it is nil, Draw is the ID of the draw that was hit.
	Placement *Placement
	Draw      ID
	Model     *Model
	// Copy is an index into the thing's Copies, Node into its model's Nodes, and NodeCopy into that node's Copies.
	Copy, Node, NodeCopy int
	// Joint is the node with the greatest skinning weight on the triangle that was hit, such as a head. Without a skin
	// it is Node.
	Joint    int
	Material *asset.Material
	// Point is on the surface. Normal has unit length: for a ray it is the triangle's normal, facing the ray, and for a
	// sphere it points from Point to the sphere's centre.
	Point, Normal mgl32.Vec3
	// Distance is how far the ray or the swept sphere's centre travelled, in metres. For an overlap, it is from the
	// centre to Point.
	Distance float32

	key    command.ID // tells apart draws that have no id
	layers Layers     // of the node
}

// Raycast returns the first surface that a ray meets. It passes through cut-out texels.
//
// Like all queries, it tests every placement whose model is ready, and the latest version of each draw: from this tick
// if it has been drawn already, or else from the previous one. So a game may query first and draw afterwards.
func (t *Tick) Raycast(ray Ray) (Hit, bool) { return t.SphereCast(ray, 0) }

// SphereCast sweeps a sphere along a ray, and returns the first surface that it touches, including back faces and
// cut-out texels. A surface that it already touches at the start is a hit, at a Distance of 0, only if the sphere is
// moving into it. With a radius of 0 it is [Tick.Raycast].
func (t *Tick) SphereCast(ray Ray, radius float32) (Hit, bool) {
	s := t.surfaces()
	hit, ok := s.scene.Cast(query.Query{
		Origin: ray.Origin, Radius: radius, Direction: ray.Direction, Distance: cmp.Or(ray.Distance, math.MaxFloat32),
		Layers: cmp.Or(ray.Layers, AllLayers), Ignore: uint64(ray.Ignore), BackFaces: ray.BackFaces,
	})
	if !ok {
		return Hit{}, false
	}
	return s.hit(&hit), true
}

// Overlap appends to hits the nearest point of each node whose surface a sphere touches, nearest first.
func (t *Tick) Overlap(sphere Sphere, hits []Hit) []Hit {
	s := t.surfaces()
	found := s.scene.Overlap(query.Query{Origin: sphere.Centre, Radius: sphere.Radius, Layers: cmp.Or(sphere.Layers, AllLayers), Ignore: uint64(sphere.Ignore)})
	for i := range found {
		hits = append(hits, s.hit(&found[i]))
	}
	return hits
}

func (s *surfaces) hit(h *query.Hit) Hit {
	owner := s.owners.Items[h.Thing.Tag]
	return Hit{
		Placement: owner.placement, Draw: ID(h.Thing.ID), Model: owner.model, key: owner.key, layers: h.Layers, Copy: h.Copy, Node: h.Node, NodeCopy: h.NodeCopy,
		Joint: h.Joint, Material: h.Material, Point: h.Point, Normal: h.Normal, Distance: float32(h.Distance),
	}
}
