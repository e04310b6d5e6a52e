package draco

import (
	"errors"
	"math"

	"github.com/sconce3d/sconce/gpu/yield"
)

// predictTexCoords predicts that a triangle has the same shape in the texture as in space. A flag says on which
// side of the known edge its tip lies. The arithmetic is the encoder's to the bit, so it is all in integers.
func (d *decoder) predictTexCoords(a *attribute) error {
	if d.positions == nil {
		return errNoPositions
	}
	sides, err := d.orientations(a.count)
	if err != nil {
		return err
	}
	w, uvs := d.wrap(), a.integers
	for value, c := range a.order.corners {
		yield.Every(value)
		start, end := int(a.order.value(next(c))), int(a.order.value(previous(c)))
		if start >= value {
			w.correctFromLast(a, value)
			continue
		}
		u, v := int64(uvs[2*start]), int64(uvs[2*start+1])
		du, dv := int64(uvs[2*end])-u, int64(uvs[2*end+1])-v
		if end < value && du|dv != 0 {
			origin := d.positions.position(next(c))
			edge, tip := d.positions.position(previous(c)).minus(origin), d.positions.position(c).minus(origin)
			if square := edge.dot(edge); square != 0 {
				if len(sides) == 0 {
					return errors.New("it has too few flags for orientations")
				}
				along := edge.dot(tip)
				height := tip.minus(vector{edge.x * along / square, edge.y * along / square, edge.z * along / square})
				aside := int64(floorSqrt(uint64(height.dot(height) * square)))
				if !sides[len(sides)-1] {
					aside = -aside
				}
				sides = sides[:len(sides)-1]
				u, v = (u*square+du*along+dv*aside)/square, (v*square+dv*along-du*aside)/square
			}
		}
		uvs[2*value], uvs[2*value+1] = w.correct(int32(u), uvs[2*value]), w.correct(int32(v), uvs[2*value+1])
	}
	return nil
}

// orientations reads flags, each of which says whether an orientation is the same as the last. They are used from the end.
func (d *decoder) orientations(most int) ([]bool, error) {
	count := d.checkCount(d.fixed(4))
	if count > most {
		return nil, errors.New("it has more orientations than values")
	}
	same := d.flags()
	if err := d.reserve(count, 1); err != nil {
		return nil, err
	}
	sides, side := make([]bool, count), true
	for i := range sides {
		side = side == same.next()
		sides[i] = side
	}
	return sides, nil
}

func floorSqrt(n uint64) uint64 {
	root := min(uint64(math.Sqrt(float64(n))), math.MaxUint32)
	if root*root > n {
		return root - 1
	}
	if root < math.MaxUint32 && (root+1)*(root+1) <= n {
		return root + 1
	}
	return root
}
