package gltf

import (
	"fmt"

	"github.com/sconce3d/sconce/app/asset"
)

// The modes of a primitive.
const (
	modePoints = iota
	modeLines
	modeLineLoop
	modeLineStrip
	modeTriangles
	modeTriangleStrip
	modeTriangleFan
)

// list returns a shape's indices as separate points, lines or triangles, in a slice of their own.
func (l *loader) list(s shape, vertexCount int) (asset.Topology, []uint32, error) {
	indices, err := l.drawOrder(s.indices, vertexCount)
	if err != nil {
		return 0, nil, fmt.Errorf("indices: %w", err)
	}
	n := len(indices)
	switch s.mode {
	case modePoints:
		return asset.Points, indices, nil
	case modeLines:
		return asset.Lines, indices[:n-n%2], nil
	case modeTriangles:
		return asset.Triangles, indices[:n-n%3], nil
	case modeLineLoop, modeLineStrip:
		if err := l.reserve(n, 2*4); err != nil {
			return 0, nil, err
		}
		return asset.Lines, joinedLines(indices, s.mode == modeLineLoop), nil
	case modeTriangleStrip, modeTriangleFan:
		if err := l.reserve(n, 3*4); err != nil {
			return 0, nil, err
		}
		return asset.Triangles, joinedTriangles(indices, s.mode == modeTriangleFan), nil
	}
	return 0, nil, fmt.Errorf("mode %d is unknown", s.mode)
}

// drawOrder reads a primitive's indices. One that has none draws its vertices in turn.
func (l *loader) drawOrder(accessor reference, vertexCount int) ([]uint32, error) {
	if !accessor.present {
		if err := l.reserve(vertexCount, 4); err != nil {
			return nil, err
		}
		indices := make([]uint32, vertexCount)
		for i := range indices {
			indices[i] = uint32(i)
		}
		return indices, nil
	}
	indices, err := l.indices(accessor.index)
	for i, vertex := range indices {
		if int64(vertex) >= int64(vertexCount) {
			return nil, fmt.Errorf("accessors[%d]: element %d is index %d, past the %d vertices", accessor.index, i, vertex, vertexCount)
		}
	}
	return indices, err
}

func joinedLines(path []uint32, closed bool) []uint32 {
	list := make([]uint32, 0, 2*len(path))
	for i := 1; i < len(path); i++ {
		list = append(list, path[i-1], path[i])
	}
	if closed && len(path) > 1 {
		list = append(list, path[len(path)-1], path[0])
	}
	return list
}

// joinedTriangles unrolls a strip or a fan, without the triangles of no area that stitch strips together.
func joinedTriangles(corners []uint32, fan bool) []uint32 {
	list := make([]uint32, 0, 3*len(corners))
	for i := range len(corners) - 2 {
		a, b, c := corners[i], corners[i+1+i%2], corners[i+2-i%2]
		if fan {
			a, b, c = corners[i+1], corners[i+2], corners[0]
		}
		if a != b && b != c && c != a {
			list = append(list, a, b, c)
		}
	}
	return list
}
