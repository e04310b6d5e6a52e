package instancinggpu

import (
	"iter"
	"math/bits"

	"github.com/sconce3d/sconce/instancing"
)

// The buffer of previous transforms and positions is counted in rows.
const (
	rowBytes     = 16
	instanceRows = 4
	positionRows = 1
)

// keepPlan says what a frame keeps, and where.
type keepPlan struct {
	keepHeader
	pages []keptPage
	rows  int // of the whole buffer
}

// keepHeader mirrors Header in previous.wgsl.
type keepHeader struct {
	slots, vertices                     pageRange
	slotPages, allPages, vertexWords, _ uint32
}

// pageRange is the pages that a table covers: from the first that has moved to the last.
type pageRange struct{ first, count uint32 }

type keptPage struct {
	bits        uint64
	row, number uint32
}

// fill lists what has moved, as far as one storage binding can hold it.
func (p *keepPlan) fill(changes *instancing.Changes, storageLimit int) {
	stride := changes.Streams[0].Stride
	*p = keepPlan{keepHeader: keepHeader{vertexWords: uint32(stride / 4)}, pages: p.pages[:0]}
	room := storageLimit/rowBytes - 1
	p.slots = p.list(changes.MovedSlots, instanceRows, room, room)
	p.slotPages = uint32(len(p.pages))
	p.vertices = p.list(changes.MovedVertices, positionRows, room-int(p.slots.count), storageLimit/(pageSize*stride))
	p.allPages = uint32(len(p.pages))
	for i := range p.pages {
		p.pages[i].row += uint32(p.tableRows())
	}
	p.rows += p.tableRows()
}

// list adds the pages that moved. It stops before they and their table take more than room rows, or the table spans
// more than reach pages.
func (p *keepPlan) list(moved iter.Seq2[int, uint64], rowsEach, room, reach int) (table pageRange) {
	for number, page := range moved {
		if table.count == 0 {
			table.first = uint32(number)
		}
		count, end := number+1-int(table.first), p.rows+rowsEach*bits.OnesCount64(page)
		if count+end > room || count > reach || len(p.pages) == maxKeptPages {
			break
		}
		p.pages = append(p.pages, keptPage{page, uint32(p.rows), uint32(number)})
		table.count, p.rows = uint32(count), end
	}
	return table
}

func (p *keepPlan) tableRows() int { return 1 + int(p.slots.count+p.vertices.count) }
