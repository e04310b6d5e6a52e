package trace

import (
	"errors"
	"maps"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/sh/trace/bvh"
)

// Pose locates an instance's skinned or morphed vertices in a GPU buffer, where they are in the mesh's order. CPU rays
// miss such an instance. Instances with the same mesh and FirstVertex share one BVH.
type Pose struct {
	FirstVertex uint32
	// Bounds hold the vertices, before the instance's transform.
	Bounds aabb.Box
}

// SetPose says that the vertices of an instance that was added with a pose have changed.
func (s *Scene) SetPose(id InstanceID, pose Pose) error {
	if s.instances.get(id.handle) == nil {
		return ErrStaleHandle
	}
	part := s.parts.At(int(id.slot))
	if part.pose == nil {
		return errors.New("trace: the instance was added without a pose")
	}
	part.pose = &pose
	s.place(id, part)
	return nil
}

// Posed returns the number of poses for [PoseShader] to process, and the rows of the scene's texture that it writes.
func (s *Snapshot) Posed() (poses, firstRow, rows int) {
	return s.poses, int(s.header.Posed / RowTexels), int(s.posedCells / RowTexels)
}

// poses are the instances that have one. Their trees lie in rows past the heap, which the GPU writes.
type poses struct {
	slots   map[uint32]bool
	records span
	rows    span
}

// layOutPoses gives each pose its place in the rows, and points its instances there. It comes after all
// else that takes memory.
func (b *builder) layOutPoses() {
	type key struct {
		mesh        *mesh
		firstVertex uint32
	}
	p := &b.poses
	var records []poseRecord
	var cells uint32
	slots, indices := slices.Sorted(maps.Keys(p.slots)), map[key]int{}
	for _, slot := range slots {
		part := b.parts.At(int(slot))
		k, s := key{part.mesh, part.pose.FirstVertex}, b.shapes[part.mesh]
		if _, known := indices[k]; !known && s.tree.length > 0 {
			b.storeRefitData(part.mesh, s)
			indices[k], records = len(records), append(records, poseRecord{
				Centre: part.mesh.centre, FirstVertex: k.firstVertex, Root: s.tree.at, Triangles: s.triangles, Count: s.indices.length,
				Shift: cells - s.tree.at, Indices: s.indices.at, Levels: s.levels.at,
			})
			cells += s.tree.length
		}
	}
	store(&b.heap, &p.records, records...)
	if p.rows = (span{}); cells == 0 {
		return
	}
	wholeRows := func(cells uint32) uint32 { return (cells + RowTexels - 1) / RowTexels * RowTexels }
	p.rows = span{wholeRows(uint32(b.heap.Len())), wholeRows(cells)}
	for i := range records {
		records[i].Shift += p.rows.at
	}
	write(&b.heap, p.records.at, records...)
	for _, slot := range slots {
		part := b.parts.At(int(slot))
		if i, ok := indices[key{part.mesh, part.pose.FirstVertex}]; ok {
			b.heap.setWord(b.seats[slot].record, unsafe.Offsetof(instanceRecord{}.Root), records[i].Root+records[i].Shift)
			if e, ok := b.emitters.records[slot]; ok {
				b.heap.setWord(e.cells.at, unsafe.Offsetof(emitterRecord{}.Shift), records[i].Shift)
			}
		}
	}
}

// storeRefitData stores what the GPU needs to refit a mesh's BVH.
func (b *builder) storeRefitData(m *mesh, s *shape) {
	if s.indices.length > 0 {
		return
	}
	var indices []cell
	for at := s.triangles; at < s.tree.at+s.tree.length; at += cellsOf[facet]() {
		corners := m.Indices[3*read[triangleRecord](&b.heap.View, at).Index:]
		indices = append(indices, cell{corners[0], corners[1], corners[2]})
	}
	levels := [bvh.MaxDepth + 1][]uint32{{s.tree.at}}
	for depth := range bvh.MaxDepth {
		for _, at := range levels[depth] {
			node := read[bvh.Node](&b.heap.View, at)
			for i := range uint32(bits.OnesCount32(node.Filled >> 16)) {
				levels[depth+1] = append(levels[depth+1], node.Children+i*cellsOf[bvh.Node]())
			}
		}
	}
	words := make([]uint32, bvh.MaxDepth)
	for i := range bvh.MaxDepth {
		words = append(words, levels[bvh.MaxDepth-1-i]...)
		words[i] = uint32(len(words))
	}
	packed := make([]cell, (len(words)+3)/4)
	for i, word := range words {
		packed[i/4][i%4] = word
	}
	store(&b.heap, &s.indices, indices...)
	store(&b.heap, &s.levels, packed...)
}
