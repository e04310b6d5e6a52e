package deform

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/instancing"
)

// Source is what all shapes of a mesh share.
type Source struct {
	rest instancing.Range
	// The source's words hold each vertex's influences; then, from morphStarts, where each vertex's
	// offsets start, and where the last one's end; then the offsets. See skin.wgsl.
	influencesEach, morphStarts int
	block

	bounds asset.Box
	joints []jointBox  // of those that have any influence
	morphs []asset.Box // around each morph's offsets, and 0
}

// jointBox is around the vertices at rest that a joint influences.
type jointBox struct {
	joint int
	asset.Box
}

// offsetWords is the size of an offset: its morph and attribute, then x, y and z.
const offsetWords = 4

func attributesOf(morph *asset.Morph) [3][]asset.Offset {
	return [...][]asset.Offset{morph.Positions, morph.Normals, morph.Tangents}
}

func newSource(mesh *asset.Mesh, rest instancing.Range) *Source {
	s := &Source{rest: rest, bounds: mesh.Bounds(), influencesEach: len(mesh.Influences) / len(mesh.Positions)}
	s.addInfluences(mesh)
	s.addMorphs(mesh)
	s.size = len(s.unsent)
	return s
}

func (s *Source) addInfluences(mesh *asset.Mesh) {
	if s.influencesEach == 0 {
		return
	}
	s.unsent = make([]uint32, 0, len(mesh.Influences))
	for vertex, position := range mesh.Positions {
		influences := mesh.Influences[vertex*s.influencesEach:][:s.influencesEach]
		var largest float32
		for _, influence := range influences {
			largest = max(largest, influence.Weight)
		}
		for _, influence := range influences {
			weight := uint32(influence.Weight/largest*math.MaxUint16 + 0.5)
			s.unsent = append(s.unsent, weight<<16|uint32(influence.Joint))
			if weight == 0 {
				continue
			}
			for len(s.joints) <= int(influence.Joint) {
				s.joints = append(s.joints, jointBox{len(s.joints), aabb.Empty()})
			}
			carried := &s.joints[influence.Joint]
			carried.Box = carried.Union(asset.Box{Min: position, Max: position})
		}
	}
	s.joints = slices.DeleteFunc(s.joints, func(j jointBox) bool { return !j.Finite() })
}

// addMorphs sorts the offsets by vertex, by counting them.
func (s *Source) addMorphs(mesh *asset.Mesh) {
	if len(mesh.Morphs) == 0 {
		return
	}
	starts := make([]uint32, len(mesh.Positions)+1)
	for i := range mesh.Morphs {
		for _, offsets := range attributesOf(&mesh.Morphs[i]) {
			for _, offset := range offsets {
				starts[offset.Vertex+1] += offsetWords
			}
		}
	}
	starts[0] = uint32(len(starts))
	for vertex := range mesh.Positions {
		starts[vertex+1] += starts[vertex]
	}
	s.morphStarts = len(s.unsent)
	s.unsent = append(s.unsent, make([]uint32, starts[len(mesh.Positions)])...)
	words := s.unsent[s.morphStarts:]
	copy(words, starts)

	s.morphs = make([]asset.Box, len(mesh.Morphs))
	for i := range mesh.Morphs {
		for attribute, offsets := range attributesOf(&mesh.Morphs[i]) {
			for _, offset := range offsets {
				x, y, z := offset.By.Elem()
				copy(words[starts[offset.Vertex]:], []uint32{uint32(attribute<<16 | i), math.Float32bits(x), math.Float32bits(y), math.Float32bits(z)})
				starts[offset.Vertex] += offsetWords
			}
		}
		for _, offset := range mesh.Morphs[i].Positions {
			s.morphs[i] = s.morphs[i].Union(asset.Box{Min: offset.By, Max: offset.By})
		}
	}
}

// reach returns the box around all that the morphs can add to a vertex.
func (s *Source) reach(weights []float32) (low, high mgl32.Vec3) {
	for i, weight := range weights {
		for axis := range 3 {
			a, b := weight*s.morphs[i].Min[axis], weight*s.morphs[i].Max[axis]
			low[axis], high[axis] = low[axis]+min(a, b), high[axis]+max(a, b)
		}
	}
	return low, high
}
