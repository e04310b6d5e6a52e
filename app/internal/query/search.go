package query

import (
	"cmp"
	"image"
	"math"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/shared"
)

// search is a query under way. Its transforms lead into the world as measured from its origin.
type search struct {
	images *shared.Latest[image.NRGBA]
	Query
	origin, direction vec // the latter of unit length, or zero for an overlap
	radius, limit     float64

	at   Hit // says what is being tested
	best Hit // of a cast, or of the piece that an overlap is testing
	hits []Hit
}

func (s *search) overlaps() bool { return s.direction == vec{} }

func (s *search) localRay(worldFromLocal *affine) localRay {
	return newLocalRay(worldFromLocal, s.direction, s.radius, &s.limit)
}

func (s *search) forest(f *forest) {
	world := identity
	world.move = s.origin.times(-1)
	p := s.localRay(&world)
	for _, tier := range f.tiers {
		tier.tree.walk(&p, func(item int) { s.thing(tier.things[item]) })
	}
}

func (s *search) thing(t *Thing) {
	if (t.layers|t.body.layers)&s.Layers == 0 || s.Ignore != 0 && t.within(s.Ignore) {
		return
	}
	worldFromModel := widened(t.worldFromModel)
	worldFromModel.move = worldFromModel.move.sub(s.origin)
	if s.at = (Hit{Thing: t}); t.copies == nil {
		s.body(t.body, &worldFromModel)
		return
	}
	p := s.localRay(&worldFromModel)
	t.copies.tree.walk(&p, func(item int) {
		worldFromCopy := worldFromModel.mul(widened(t.copies.places[item].Matrix()))
		s.at.Copy = item
		s.body(t.body, &worldFromCopy)
	})
}

func (s *search) body(b *body, worldFromModel *affine) {
	p := s.localRay(worldFromModel)
	b.tree.walk(&p, func(item int) {
		piece := &b.pieces[item]
		if s.at.Layers = cmp.Or(b.source.Nodes[piece.node].Layers, s.at.Thing.layers); s.at.Layers&s.Layers == 0 {
			return
		}
		s.at.piece, s.at.Node, s.at.NodeCopy, s.at.Material = item, piece.node, piece.copy, b.materialOf(piece, s.at.Thing.variant)
		worldFromMesh := worldFromModel.mul(b.placeOf(piece))
		if s.piece(b, piece, &worldFromMesh); s.overlaps() && s.best.Thing != nil {
			s.hits, s.best = append(s.hits, s.best), Hit{}
		}
	})
}

func (s *search) piece(b *body, piece *piece, worldFromMesh *affine) {
	var triangles *tree
	positions, mirrored := piece.mesh.Positions, worldFromMesh.det() < 0
	if piece.shape == rigid {
		triangles = piece.mesh.triangles()
	} else {
		shape := &b.shapes[piece.shape]
		triangles = shape.triangles()
		positions, mirrored = shape.positions, mirrored != shape.mirrored
	}
	p := s.localRay(worldFromMesh)
	triangles.walk(&p, func(item int) {
		corner := func(i int) vec { return worldFromMesh.point(vecOf(positions[piece.mesh.Indices[3*item+i]])) }
		t := triangle{corner(0), corner(1), corner(2)}
		switch s.at.triangle = item; {
		case t.normal() == vec{}:
		case s.overlaps() || s.radius > 0:
			s.sphere(&t, mirrored)
		default:
			s.ray(&t, mirrored, piece.mesh.Mesh, b.poser)
		}
	})
}

func (s *search) ray(t *triangle, mirrored bool, mesh *asset.Mesh, poser *asset.Poser) {
	normal := t.normal()
	along := normal.dot(s.direction)
	distance := normal.dot(t.a) / along
	if !(distance >= 0 && distance <= s.limit) || along > 0 != mirrored && !s.BackFaces && !s.at.Material.DoubleSided {
		return
	}
	point := s.direction.times(distance)
	if u, v, inside := t.weights(point, normal); inside && s.solid(poser.Material(s.at.Material), mesh, s.at.triangle, u, v) {
		s.offer(distance, point, normal.times(-math.Copysign(1, along)))
	}
}

func (s *search) sphere(t *triangle, mirrored bool) {
	normal, distance := t.normal(), 0.0
	if !s.overlaps() {
		if distance = t.sweep(s.direction, normal, s.radius); !(distance <= s.limit) {
			return
		}
	}
	centre := s.direction.times(distance)
	point := t.nearest(centre, normal)
	if s.overlaps() {
		if distance = point.length(); !(distance <= s.radius) {
			return
		}
	}
	if away := centre.sub(point); away.length() > 1e-9 {
		normal = away
	} else if mirrored {
		normal = normal.times(-1)
	}
	s.offer(distance, point, normal)
}

func (s *search) offer(distance float64, point, normal vec) {
	if s.at.Distance = distance; s.best.Thing != nil && compareHits(s.at, s.best) > 0 {
		return
	}
	s.best = s.at
	s.best.Joint = s.at.Thing.body.jointOf(s.at.piece, s.at.triangle)
	s.best.Point, s.best.Normal = point.add(s.origin).narrow(), normal.unit().narrow()
	if !s.overlaps() {
		s.limit = distance
	}
}
