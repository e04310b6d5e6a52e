package meshopt

import (
	"encoding/binary"
	"errors"
)

const (
	fifoSize = 16
	// tableSize is the length of the table that ends a stream. One triangle reads no more than that.
	tableSize = 16
	// explicit is the code of a vertex that is a difference from the last such.
	explicit = 15
)

var errFIFO = errors.New("a triangle refers to an edge or a vertex from before the first")

// triangleDecoder holds what triangles refer to.
type triangleDecoder struct {
	edges                  [fifoSize][2]uint32
	vertices               [fifoSize]uint32
	edgeCount, vertexCount uint // ever pushed
	next, last             uint32
	stream                 []byte
	at                     int // in the data that follows the codes
}

func decodeTriangles(dst, stream []byte, size int) error {
	count, end := len(dst)/(3*size), len(stream)-tableSize
	if count > end {
		return errShort
	}
	d := triangleDecoder{stream: stream, at: count}
	for i, code := range stream[:count] {
		var a, b, c uint32
		if age := uint(code >> 4); age < 15 {
			if age >= d.edgeCount {
				return errFIFO
			}
			edge := &d.edges[(d.edgeCount-1-age)%fifoSize]
			a, b = edge[0], edge[1]
			if third := uint(code & 15); third < 13 {
				// New and recent vertices alternate at random, so no branch tells them apart.
				var isNew uint
				if c = d.vertices[(d.vertexCount-1-third)%fifoSize]; third == 0 {
					c, isNew = d.next, 1
				}
				if third >= d.vertexCount { // which is not 0, as there is an edge
					return errFIFO
				}
				d.vertices[d.vertexCount%fifoSize] = c // the oldest entry is out of any code's reach
				d.vertexCount += isNew
				d.next += uint32(isNew)
			} else {
				if d.at > end {
					return errShort
				}
				if third == explicit {
					d.readDifference()
				} else {
					d.last += uint32(2*third - 27) // 13 is one less, and 14 one more
				}
				c = d.last
				d.pushVertex(c)
			}
		} else {
			if d.at > end {
				return errShort
			}
			var ok bool
			if a, b, c, ok = d.separate(code & 15); !ok {
				return errFIFO
			}
			d.pushEdge(b, a)
		}
		d.pushEdge(c, b)
		d.pushEdge(a, c)

		if size == 2 {
			out := dst[6*i : 6*i+6 : 6*i+6]
			binary.LittleEndian.PutUint32(out, a&0xffff|b<<16)
			binary.LittleEndian.PutUint16(out[4:], uint16(c))
		} else {
			out := dst[12*i : 12*i+12 : 12*i+12]
			binary.LittleEndian.PutUint64(out, uint64(a)|uint64(b)<<32)
			binary.LittleEndian.PutUint32(out[8:], c)
		}
	}
	return checkEnd(d.at, end)
}

// separate decodes a triangle that shares no recent edge.
func (d *triangleDecoder) separate(code byte) (a, b, c uint32, ok bool) {
	var first, others byte
	if code < 14 {
		others = d.stream[len(d.stream)-tableSize+int(code)]
	} else {
		others = d.stream[d.at]
		if d.at++; others == 0 {
			d.next = 0
		}
		if code == 15 {
			first = explicit
		}
	}
	var corners [3]uint32
	recent, known := d.vertices, d.vertexCount // ages count from before this triangle
	for i, source := range [3]byte{first, others >> 4, others & 15} {
		switch {
		case source == 0:
			corners[i] = d.next
			d.next++
		case source == explicit:
			d.readDifference()
			corners[i] = d.last
		case uint(source) > known:
			return 0, 0, 0, false
		default:
			corners[i] = recent[(known-uint(source))%fifoSize]
			continue
		}
		d.pushVertex(corners[i])
	}
	return corners[0], corners[1], corners[2], true
}

func (d *triangleDecoder) readDifference() {
	var code uint32
	code, d.at = varint(d.stream, d.at)
	d.last += unzigzag(code)
}

func (d *triangleDecoder) pushEdge(a, b uint32) {
	d.edges[d.edgeCount%fifoSize] = [2]uint32{a, b}
	d.edgeCount++
}

func (d *triangleDecoder) pushVertex(v uint32) {
	d.vertices[d.vertexCount%fifoSize] = v
	d.vertexCount++
}
