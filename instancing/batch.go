package instancing

import (
	"cmp"
	"slices"

	"github.com/sconce3d/sconce/gpu/span"
)

// Run is a range of consecutive batches that share a pipeline and a material.
type Run struct {
	Pipeline uint32
	// Mirrored instances have their winding reversed: draw them with the other front face.
	Mirrored bool
	Material uint32
	// First and Count are its batches. Each run starts where the last one ended, so a pass that
	// ignores materials can add neighbours' counts together and draw them as one.
	First, Count int
}

type batchKey struct {
	pipeline uint32
	mirrored bool
	material uint32
	mesh     uint32
}

// batch is the instances that one draw covers.
type batch struct {
	key     batchKey
	members []member  // in the order of drawing
	room    span.Span // its part of the members table; those beyond it wait for the next flush
	index   int       // in batches.sorted, or -1 until a flush puts it there
	touched bool
}

// batchRecord mirrors Batch in instancinggpu's compact.wgsl.
type batchRecord struct {
	indexCount, firstIndex, baseVertex uint32
	firstMember, memberCount           uint32
}

// batches groups the instances. Edits only note what they touch; a flush sorts and makes room.
type batches struct {
	byKey   map[batchKey]*batch
	touched []*batch
	sorted  []*batch
	runs    []Run
	records table[batchRecord] // as sorted
	members table[member]      // each batch's members in its room, and zeros elsewhere
	rooms   span.Allocator
	// meshesMoved says that some mesh has another range, so that any record may be out of date.
	meshesMoved bool
}

func compareBatches(a, b *batch) int {
	switch x, y := &a.key, &b.key; {
	case x.pipeline != y.pipeline:
		return cmp.Compare(x.pipeline, y.pipeline)
	case x.mirrored && !y.mirrored:
		return 1
	case y.mirrored && !x.mirrored:
		return -1
	default:
		return cmp.Or(cmp.Compare(x.material, y.material), cmp.Compare(x.mesh, y.mesh))
	}
}

func (bs *batches) put(b *batch, position int, m member) {
	b.members[position] = m
	if position < b.room.Count {
		bs.members.set(b.room.First+position, m)
	}
	if !b.touched {
		b.touched, bs.touched = true, append(bs.touched, b)
	}
}

// arrange brings the members, the batch records and the runs up to date.
func (bs *batches) arrange(meshes *pool[mesh]) {
	var added []*batch
	emptied := false
	for _, b := range bs.touched {
		b.touched = false
		bs.fit(b)
		if len(b.members) == 0 {
			delete(bs.byKey, b.key)
			emptied = emptied || b.index >= 0
		} else if b.index < 0 {
			added = append(added, b)
		}
	}
	outdated := bs.touched
	if emptied || len(added) > 0 {
		bs.sort(added)
		outdated = bs.sorted
	}
	if bs.meshesMoved {
		outdated, bs.meshesMoved = bs.sorted, false
	}
	bs.records.resize(len(bs.sorted))
	for _, b := range outdated {
		if b.index >= 0 {
			m := meshes.at(b.key.mesh)
			bs.records.set(b.index, batchRecord{
				uint32(m.indices.Count), uint32(m.indices.First), uint32(m.vertices.First), uint32(b.room.First), uint32(len(b.members)),
			})
		}
	}
	clear(bs.touched)
	bs.touched = bs.touched[:0]
}

// fit moves a batch that has outgrown its room, or fills less than half of it. The new room is a
// quarter larger than needed, which makes moves rare enough to cost O(1) an edit.
func (bs *batches) fit(b *batch) {
	count := len(b.members)
	if count <= b.room.Count && 2*count >= b.room.Count {
		return
	}
	for i := range b.room.Count {
		bs.members.set(b.room.First+i, 0)
	}
	bs.rooms.Free(b.room)
	b.room = span.Span{}
	if count > 0 {
		b.room = bs.rooms.Take(count + count/4)
	}
	bs.members.resize(bs.rooms.End())
	for i, m := range b.members {
		bs.members.set(b.room.First+i, m)
	}
}

// sort drops the empty batches, merges in the added ones and finds the runs.
func (bs *batches) sort(added []*batch) {
	slices.SortFunc(added, compareBatches)
	bs.sorted = slices.DeleteFunc(bs.sorted, func(b *batch) bool { return len(b.members) == 0 })
	kept := len(bs.sorted)
	bs.sorted = append(bs.sorted, added...)
	for left := len(added); left > 0; {
		if at := kept + left - 1; kept > 0 && compareBatches(bs.sorted[kept-1], added[left-1]) > 0 {
			kept--
			bs.sorted[at] = bs.sorted[kept]
		} else {
			left--
			bs.sorted[at] = added[left]
		}
	}
	// A new slice, because lists hold on to the old one.
	runs := make([]Run, 0, len(bs.runs))
	for i, b := range bs.sorted {
		b.index = i
		if n := len(runs) - 1; n < 0 || runs[n].Pipeline != b.key.pipeline || runs[n].Mirrored != b.key.mirrored || runs[n].Material != b.key.material {
			runs = append(runs, Run{Pipeline: b.key.pipeline, Mirrored: b.key.mirrored, Material: b.key.material, First: i})
		}
		runs[len(runs)-1].Count++
	}
	bs.runs = runs
}
