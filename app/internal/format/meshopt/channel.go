package meshopt

import (
	"encoding/binary"
	"math/bits"
)

// channel is four bytes of each delta in a block.
type channel [4]plane

// channelMode says how a channel's deltas were taken. With xorWords, its high four bits are a rotation.
type channelMode uint8

const (
	subtractBytes channelMode = iota
	subtractShorts
	xorWords
)

func (m channelMode) valid() bool { return m <= subtractShorts || m&15 == xorWords }

// accumulate applies count deltas in turn to a value, writes each result a stride apart, and returns the last.
func (c *channel) accumulate(dst []byte, stride, count int, value uint32, mode channelMode) uint32 {
	switch mode {
	case subtractBytes:
		return c.addBytes(dst, stride, count, value)
	case subtractShorts:
		return c.addShorts(dst, stride, count, value)
	}
	rotation := -int(mode >> 4)
	for i, at := 0, 0; i < min(count, maxBlock); i, at = i+1, at+stride {
		value ^= bits.RotateLeft32(uint32(c[0][i])|uint32(c[1][i])<<8|uint32(c[2][i])<<16|uint32(c[3][i])<<24, rotation)
		binary.LittleEndian.PutUint32(dst[at:at+4:at+4], value)
	}
	return value
}

// byteLanes gives each byte of a channel 16 bits of a word, so that a block's sum never carries from one
// to the next. It holds each zigzag code's delta, in each lane.
var byteLanes = func() (table [4][256]uint64) {
	for i, shift := range []int{0, 32, 16, 48} {
		for code := range table[i] {
			table[i][code] = uint64(byte(unzigzag(uint32(code)))) << shift
		}
	}
	return table
}()

func (c *channel) addBytes(dst []byte, stride, count int, value uint32) uint32 {
	const low = 0x00ff00ff00ff00ff
	sum, lanes := uint64(value&0x00ff00ff)|uint64(value&0xff00ff00)<<24, &byteLanes
	for i, at := 0, 0; i < min(count, maxBlock); i, at = i+1, at+stride {
		sum += lanes[0][c[0][i]] + lanes[1][c[1][i]] + lanes[2][c[2][i]] + lanes[3][c[3][i]]
		value = uint32(sum&low | sum&low>>24)
		binary.LittleEndian.PutUint32(dst[at:at+4:at+4], value)
	}
	return value
}

// shortLanes is byteLanes for two shorts, with 32 bits each. A short's delta is the XOR of its bytes' entries.
var shortLanes = func() (table [4][256]uint64) {
	for i := range table {
		for code := range table[i] {
			table[i][code] = uint64(uint16(unzigzag(uint32(code)<<(i%2*8)))) << (i / 2 * 32)
		}
	}
	return table
}()

func (c *channel) addShorts(dst []byte, stride, count int, value uint32) uint32 {
	const low = 0x0000ffff0000ffff
	sum, lanes := uint64(value&0xffff)|uint64(value>>16)<<32, &shortLanes
	for i, at := 0, 0; i < min(count, maxBlock); i, at = i+1, at+stride {
		sum += lanes[0][c[0][i]] ^ lanes[1][c[1][i]] ^ lanes[2][c[2][i]] ^ lanes[3][c[3][i]]
		value = uint32(sum&low | sum&low>>16)
		binary.LittleEndian.PutUint32(dst[at:at+4:at+4], value)
	}
	return value
}

func unzigzag(code uint32) uint32 { return code>>1 ^ -(code & 1) }
