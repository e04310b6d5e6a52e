package instancing

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// LOD is the levels of detail of a mesh. An instance of it has one slot and one transform, and each
// view draws one of its levels, or none.
//
// For an object of several parts, give each part a LOD with the same sphere and the same sizes.
// Instances of them that are added and moved together switch together.
type LOD struct {
	// Centre and Radius give the sphere that is measured, in the meshes' space. An instance scales it
	// by its longest axis. It need not enclose anything: each level is culled by its own mesh's bounds.
	Centre mgl32.Vec3
	Radius float32
	// Levels run from the finest to the coarsest: from one to [MaxLevels].
	Levels []Level
}

// Level is one way to draw a [LOD].
type Level struct {
	// Mesh is zero if nothing is drawn at this level.
	Mesh MeshID
	// Pipeline and Material are as in an [Instance].
	Pipeline, Material uint32
	// MinSize is the smallest screen size, as a [Gauge] measures it, at which the level is drawn. It must not exceed
	// the previous level's. Below the last level's MinSize the instance is not drawn, so that one is usually zero.
	MinSize float32
}

// LODID names a [LOD] of a scene. The zero value names none.
type LODID struct{ ref }

type lod struct {
	levels    []Level
	instances int
}

// lodRecord mirrors Lod in instancinggpu's level.wgsl. Past the last level it holds zeros.
type lodRecord struct {
	centre   mgl32.Vec3
	radius   float32
	minSizes [MaxLevels]float32
	meshes   [MaxLevels]uint32
}

// AddLOD adds levels of detail for instances to use. Their meshes are in use until it is removed.
func (s *Scene) AddLOD(l LOD) (LODID, error) {
	if len(l.Levels) == 0 || len(l.Levels) > MaxLevels {
		return LODID{}, fmt.Errorf("%w: %d levels, not from 1 to %d", ErrInvalidLOD, len(l.Levels), MaxLevels)
	}
	if !(l.Radius >= 0 && mgl32.Abs(l.Centre[0])+mgl32.Abs(l.Centre[1])+mgl32.Abs(l.Centre[2])+l.Radius <= math.MaxFloat32) {
		return LODID{}, fmt.Errorf("%w: the sphere of radius %v at %v is negative or not finite", ErrInvalidLOD, l.Radius, l.Centre)
	}
	if s.lods.live == maxLODs {
		return LODID{}, fmt.Errorf("%w: more than %d LODs", ErrTooLarge, maxLODs)
	}
	record, most := lodRecord{centre: l.Centre, radius: l.Radius}, float32(math.MaxFloat32)
	for i, level := range l.Levels {
		if !(0 <= level.MinSize && level.MinSize <= most) {
			return LODID{}, fmt.Errorf("%w: the size of level %d is %v, not from 0 to %v", ErrInvalidLOD, i, level.MinSize, most)
		}
		if level.Mesh != (MeshID{}) && s.meshes.find(level.Mesh.ref) == nil {
			return LODID{}, fmt.Errorf("%w: the mesh of level %d", ErrStaleHandle, i)
		}
		record.minSizes[i], record.meshes[i], most = level.MinSize, level.Mesh.index, level.MinSize
	}
	s.useMeshes(l.Levels, 1)
	id := LODID{s.lods.add(lod{levels: slices.Clone(l.Levels)})}
	s.lodRecords.resize(len(s.lods.entries))
	s.lodRecords.set(int(id.index), record)
	return id, nil
}

// RemoveLOD removes levels of detail, but not their meshes. Remove its instances first.
func (s *Scene) RemoveLOD(id LODID) error {
	l := s.lods.find(id.ref)
	if l == nil {
		return ErrStaleHandle
	}
	if l.instances > 0 {
		return fmt.Errorf("%w: its LOD has %d instances", ErrInUse, l.instances)
	}
	s.useMeshes(l.levels, -1)
	s.lods.remove(id.ref)
	if s.lods.live == 0 {
		s.lodRecords.resize(0) // which tells a back end that it need not look for levels
	}
	return nil
}

func (s *Scene) useMeshes(levels []Level, change int) {
	for _, level := range levels {
		if level.Mesh != (MeshID{}) {
			s.meshes.at(level.Mesh.index).users += change
		}
	}
}
