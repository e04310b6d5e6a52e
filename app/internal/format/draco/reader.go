package draco

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

var errShort = errors.New("the data ends too soon")

// reader reads a stream's fields. It keeps the first error, and reads zeros after that.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) fail(err error) { r.rest, r.err = nil, cmp.Or(r.err, err) }

// cause prefers a failed read to the error that its zeros led to.
func (r *reader) cause(err error) error { return cmp.Or(r.err, err) }

// bytes returns nil if there are not so many.
func (r *reader) bytes(n int) []byte {
	if n > len(r.rest) {
		r.fail(errShort)
		return nil
	}
	taken := r.rest[:n:n]
	r.rest = r.rest[n:]
	return taken
}

// fixed reads a little-endian number of up to four bytes.
func (r *reader) fixed(size int) (value uint32) {
	for i, b := range r.bytes(size) {
		value |= uint32(b) << (8 * i)
	}
	return value
}

func (r *reader) byte() byte       { return byte(r.fixed(1)) }
func (r *reader) int32() int32     { return int32(r.fixed(4)) }
func (r *reader) float32() float32 { return math.Float32frombits(r.fixed(4)) }

func (r *reader) varint() uint32 {
	value, size := binary.Uvarint(r.rest)
	switch {
	case size == 0:
		r.fail(errShort)
	case size < 0 || value > math.MaxUint32:
		r.fail(errors.New("a number has more than 32 bits"))
	default:
		r.rest = r.rest[size:]
		return uint32(value)
	}
	return 0
}

func (r *reader) count() int { return r.checkCount(r.varint()) }

func (r *reader) checkCount(n uint32) int {
	if n > maxCount {
		r.fail(fmt.Errorf("a count of %d is past the limit of %d", n, maxCount))
		return 0
	}
	return int(n)
}

// block reads bytes that follow their number.
func (r *reader) block() []byte { return r.bytes(r.count()) }

// bitReader reads bits from the lowest of each byte up. Past the end they are zeros.
type bitReader struct {
	data []byte
	at   uint64
}

// peek returns at least the next 57 bits.
func (b *bitReader) peek() uint64 {
	start := b.at / 8
	if start+8 <= uint64(len(b.data)) {
		return binary.LittleEndian.Uint64(b.data[start:]) >> (b.at % 8)
	}
	var word [8]byte
	copy(word[:], b.data[min(start, uint64(len(b.data))):])
	return binary.LittleEndian.Uint64(word[:]) >> (b.at % 8)
}

// read reads up to 32 bits.
func (b *bitReader) read(width uint32) uint32 {
	value := b.peek() & (1<<(width&63) - 1)
	b.at += uint64(width)
	return uint32(value)
}

// bytesRead is more than the data's length if it ran out.
func (b *bitReader) bytesRead() int { return int(min((b.at+7)/8, uint64(len(b.data))+1)) }
