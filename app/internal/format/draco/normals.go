package draco

import (
	"math/bits"

	"github.com/sconce3d/sconce/gpu/yield"
)

// predictNormals predicts each to be the last, or that of the faces round its vertex.
func (d *decoder) predictNormals(a *attribute, s scheme) error {
	largest := d.fixed(4)
	d.fixed(4) // the centre, which follows from that
	o, err := newOctahedron(bits.Len32(largest))
	if err != nil {
		return err
	}
	var sums []vector
	var flipped flags
	if s == geometricNormal {
		flipped = d.flags()
		if sums, err = d.faceNormals(a.order); err != nil {
			return err
		}
	}
	last := mapPoint{-o.radius, -o.radius}
	for i := range a.count {
		yield.Every(i)
		predicted, own := last, (*[2]int32)(a.integers[2*i:])
		if s == geometricNormal {
			predicted = o.project(sums[i], flipped.next())
		}
		last = o.correct(predicted, mapPoint{own[0], own[1]})
		*own = [2]int32{last.s + o.radius, last.t + o.radius}
	}
	return nil
}

// faceNormals returns for each value the sum of its faces' normals, weighted by area.
func (d *decoder) faceNormals(t *traversal) ([]vector, error) {
	if d.positions == nil {
		return nil, errNoPositions
	}
	if err := d.reserve(len(t.corners), 24); err != nil {
		return nil, err
	}
	sums := make([]vector, len(t.corners))
	for c := corner(0); int(c) < len(t.vertex); c += 3 {
		origin := d.positions.position(c)
		normal := d.positions.position(c + 1).minus(origin).cross(d.positions.position(c + 2).minus(origin))
		for _, v := range t.vertex[c : c+3] {
			sum := &sums[t.values[v]]
			*sum = sum.plus(normal)
		}
	}
	return sums, nil
}
