package gltf

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/yield"
)

type vector interface {
	scalar | mgl32.Vec2 | mgl32.Vec3 | mgl32.Vec4 | mgl32.Mat4
}

type scalar [1]float32

// nonFinite says what becomes of NaN and infinite numbers in an accessor.
type nonFinite bool

const (
	refuseNonFinite nonFinite = false // for what places geometry
	zeroNonFinite   nonFinite = true  // for what only shades it, where exporters do leave some
)

// vectors reads an accessor of any component type as floats.
func vectors[V vector](l *loader, index int, policy nonFinite) ([]V, error) {
	return follow("accessors", l.doc.Accessors, index, func(a *accessor) ([]V, error) { return decodeVectors[V](l, a, index, policy) })
}

var typesByWidth = map[int]string{1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}

func decodeVectors[V vector](l *loader, a *accessor, index int, policy nonFinite) (values []V, err error) {
	var zero V
	width, size := len(zero), a.ComponentType.size()
	if want := typesByWidth[width]; a.Type != want {
		return nil, fmt.Errorf("type is %.20q, not %s", a.Type, want)
	}
	if source, compressed := l.dracoSources[a]; compressed {
		values, err = dracoVectors[V](l, a, source)
	} else {
		values, err = unpack(l, a, width, func(v *V, data []byte) {
			for k := range width {
				(*v)[k] = a.ComponentType.number(data[k*size:], a.Normalized)
			}
		})
	}
	if err != nil {
		return nil, err
	}
	zeroed := false
	for i := range values {
		for k := range width {
			if x := values[i][k]; !finite(x) {
				if policy == refuseNonFinite {
					return nil, fmt.Errorf("element %d holds %v, which is not a finite number", i, x)
				}
				values[i][k], zeroed = 0, true
			}
		}
	}
	if zeroed {
		l.warnf("accessors[%d]: numbers that are not finite are read as 0", index)
	}
	return values, nil
}

// indices reads an accessor of unsigned integers.
func (l *loader) indices(index int) ([]uint32, error) {
	return follow("accessors", l.doc.Accessors, index, func(a *accessor) ([]uint32, error) {
		if a.Type != "SCALAR" || !a.ComponentType.unsigned() {
			return nil, fmt.Errorf("type %.20q with componentType %d is not an unsigned SCALAR", a.Type, a.ComponentType)
		}
		if source, compressed := l.dracoSources[a]; compressed {
			return l.dracoIndices(source)
		}
		return unpack(l, a, 1, func(v *uint32, data []byte) { *v = a.ComponentType.index(data) })
	})
}

// unpack reads an accessor whose elements have width components, each of which becomes four bytes.
func unpack[T any](l *loader, a *accessor, width int, read func(*T, []byte)) (values []T, err error) {
	size := width * a.ComponentType.size()
	if size == 0 {
		return nil, fmt.Errorf("componentType %d is unknown", a.ComponentType)
	}
	if a.Count < 0 {
		return nil, fmt.Errorf("count is %d, which is negative", a.Count)
	}
	var dense elements
	if a.BufferView != nil {
		if dense, err = l.elements(*a.BufferView, a.ByteOffset, a.Count, size); err != nil {
			return nil, err
		}
	}
	var targets, substitutes elements
	if a.Sparse != nil {
		if targets, substitutes, err = l.sparseElements(a.Sparse, a.Count, size); err != nil {
			return nil, fmt.Errorf("sparse: %w", err)
		}
	}
	if err := l.reserve(a.Count, 4*width); err != nil {
		return nil, fmt.Errorf("with its %d elements %w", a.Count, err)
	}

	values = make([]T, a.Count)
	if a.BufferView != nil {
		for i := range values {
			yield.Every(i)
			read(&values[i], dense.at(i))
		}
	}
	if a.Sparse != nil {
		for i := range a.Sparse.Count {
			target, err := a.sparseTarget(targets, i)
			if err != nil {
				return nil, err
			}
			read(&values[target], substitutes.at(i))
		}
	}
	return values, nil
}

// sparseTarget returns the element that a substitute replaces.
func (a *accessor) sparseTarget(targets elements, substitute int) (uint32, error) {
	target := a.Sparse.Indices.ComponentType.index(targets.at(substitute))
	if int64(target) >= int64(a.Count) {
		return 0, fmt.Errorf("sparse: index %d is past the %d elements", target, a.Count)
	}
	return target, nil
}

// sparseElements finds which of count elements are replaced, and by what.
func (l *loader) sparseElements(s *sparse, count, size int) (targets, substitutes elements, err error) {
	switch {
	case s.Count < 0 || s.Count > count:
		err = fmt.Errorf("count is %d, but the accessor has %d elements", s.Count, count)
	case !s.Indices.ComponentType.unsigned():
		err = fmt.Errorf("componentType %d of the indices is not unsigned", s.Indices.ComponentType)
	default:
		targets, err = l.elements(s.Indices.BufferView, s.Indices.ByteOffset, s.Count, s.Indices.ComponentType.size())
	}
	if err == nil {
		substitutes, err = l.elements(s.Values.BufferView, s.Values.ByteOffset, s.Count, size)
	}
	return targets, substitutes, err
}
