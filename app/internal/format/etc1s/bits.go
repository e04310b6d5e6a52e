package etc1s

import (
	"encoding/binary"
	"errors"
)

// reader gives a stream's bits from the lowest of each byte. Past the end they are 0, so that loops need
// ask for err only now and then.
type reader struct {
	data    []byte
	at      uint64 // in bits
	unknown bool   // it has met a code that its table lacks
}

func (r *reader) err() error {
	switch {
	case r.at > 8*uint64(len(r.data)):
		return errors.New("the data ends early")
	case r.unknown:
		return errors.New("a code is not in its Huffman table")
	}
	return nil
}

// peek returns at least the next 24 bits.
func (r *reader) peek() uint32 {
	first := r.at / 8
	if first+4 <= uint64(len(r.data)) {
		return binary.LittleEndian.Uint32(r.data[first:]) >> (r.at % 8)
	}
	var last [4]byte
	copy(last[:], r.data[min(first, uint64(len(r.data))):])
	return binary.LittleEndian.Uint32(last[:]) >> (r.at % 8)
}

func (r *reader) bits(count uint) int {
	value := r.peek() & (1<<count - 1)
	r.at += uint64(count)
	return int(value)
}

// count reads the length of a run, in chunks that each say whether another follows. It is cut short
// where no image is so large.
func (r *reader) count(chunkBits uint) int {
	var value uint64
	for shift := uint(0); shift < 32; shift += chunkBits {
		if value |= uint64(r.bits(chunkBits)) << shift; r.bits(1) == 0 {
			break
		}
	}
	return int(min(value, 1<<30))
}

func (r *reader) symbol(t huffman) int {
	entry := t[r.peek()&uint32(len(t)-1)]
	if entry == 0 {
		r.unknown = true
	}
	r.at += uint64(entry & 31)
	return int(entry >> 5)
}
