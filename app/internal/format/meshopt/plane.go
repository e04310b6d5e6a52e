package meshopt

import (
	"encoding/binary"
	"math/bits"
)

const (
	groupSize = 16
	// groupReach is the most bytes that a group takes. A stream's tail is as long, so each can be read whole.
	groupReach = 24

	eachByte = 0x0101010101010101
)

// plane is one byte of each delta in a block.
type plane [maxBlock]byte

// readGroups unpacks count values from an offset in a stream, and returns the offset after them.
// If they do not fit, that lies in the stream's tail or past it.
func (p *plane) readGroups(stream []byte, at, count int, widths *[4]uint8) int {
	groups := (count + groupSize - 1) / groupSize
	codes := binary.LittleEndian.Uint32(stream[at:])
	at += (groups + 3) / 4
	for g := range groups {
		if at > len(stream)-groupReach {
			return len(stream)
		}
		in, out := (*[groupReach]byte)(stream[at:at+groupReach]), (*[groupSize]byte)(p[g&15*groupSize:])
		width := widths[codes&3]
		codes >>= 2

		// A value with all its bits set is a sentinel, for a whole byte that follows the packed values.
		var low, high uint64       // eight values each
		var lowMask, highMask byte // which are sentinels
		switch width {
		case 0:
			*out = [groupSize]byte{}
			continue
		case 8:
			*out = [groupSize]byte(in[:])
			at += groupSize
			continue
		case 1:
			lowMask, highMask = in[0], in[1]
		case 2:
			a, b, c, d := &pairs[in[0]], &pairs[in[1]], &pairs[in[2]], &pairs[in[3]]
			low, high = uint64(a.values)|uint64(b.values)<<32, uint64(c.values)|uint64(d.values)<<32
			lowMask, highMask = a.sentinels|b.sentinels<<4, c.sentinels|d.sentinels<<4
		default:
			low, high = nibbles(binary.LittleEndian.Uint32(in[:])), nibbles(binary.LittleEndian.Uint32(in[4:]))
			lowMask, highMask = nibbleSentinels(low), nibbleSentinels(high)
		}
		used := 2 * uint(width&7)
		if lowMask|highMask != 0 {
			first, second := &scatters[lowMask], &scatters[highMask]
			low = first.apply(low, binary.LittleEndian.Uint64(in[used:]))
			used += uint(first.count)
			high = second.apply(high, binary.LittleEndian.Uint64(in[min(used, 16):]))
			used += uint(second.count)
		}
		binary.LittleEndian.PutUint64(out[:], low)
		binary.LittleEndian.PutUint64(out[8:], high)
		at += int(used)
	}
	return at
}

// pairs unpacks the four 2-bit values in a byte, of which the highest comes first.
var pairs = func() (table [256]struct {
	values    uint32
	sentinels byte
}) {
	for packed := range table {
		for i := range 4 {
			value := packed >> (6 - 2*i) & 3
			table[packed].values |= uint32(value) << (8 * i)
			table[packed].sentinels |= byte(value/3) << i
		}
	}
	return table
}()

// nibbles unpacks eight 4-bit values, of which each byte's higher comes first.
func nibbles(packed uint32) uint64 {
	x := uint64(packed)
	x = (x | x<<16) & 0x0000ffff0000ffff
	x = (x | x<<8) & 0x00ff00ff00ff00ff
	return (x>>4 | x<<8) & (15 * eachByte)
}

// nibbleSentinels returns a bit for each byte that is 15. The product gathers their carries in its top byte.
func nibbleSentinels(values uint64) byte {
	return byte((values + eachByte) >> 4 & eachByte * 0x0102040810204080 >> 56)
}

// scatter moves a word's first bytes to chosen places, in order and without a branch.
type scatter struct {
	by4, by2, by1 uint64 // the places that take the byte from so many below them, in turn
	chosen        uint64
	count         uint8
}

// scatters has a scatter for each set of places.
var scatters = func() (table [256]scatter) {
	for places := range table {
		s := &table[places]
		for rest := uint8(places); rest != 0; rest &= rest - 1 {
			from, to := int(s.count), bits.TrailingZeros8(rest)
			for i, step := range []*uint64{&s.by4, &s.by2, &s.by1} {
				if distance := 4 >> i; to-from >= distance {
					from += distance
					*step |= 0xff << (8 * from)
				}
			}
			s.chosen |= 0xff << (8 * to)
			s.count++
		}
	}
	return table
}()

func (s *scatter) apply(values, x uint64) uint64 {
	x ^= (x ^ x<<32) & s.by4
	x ^= (x ^ x<<16) & s.by2
	x ^= (x ^ x<<8) & s.by1
	return values ^ (values^x)&s.chosen
}
