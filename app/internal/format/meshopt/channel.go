package meshopt

import "math/bits"

// column is one word of each element in a block.
type column [maxBlock]uint32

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

// accumulate applies deltas in turn to a value, writes each result, and returns the last.
// It works four at a time, so it may write past the count.
func (c *channel) accumulate(out *column, count uint, value uint32, mode channelMode) uint32 {
	switch mode {
	case subtractBytes:
		c.addBytes(out, count, &byteLanes, uint64(value&0x00ff00ff)|uint64(value&0xff00ff00)<<24)
	case subtractShorts:
		c.addShorts(out, count, &shortLanes, uint64(value&0xffff)|uint64(value>>16)<<32)
	default:
		c.xor(out, count, -int(mode>>4), value)
	}
	return out[count-1]
}

// lanes has the delta for each zigzag code of each plane. A channel's bytes or shorts are spread over 64 bits,
// so that a block's sum never carries from one to the next.
type lanes [4][256]uint64

var byteLanes, shortLanes = func() (bytes, shorts lanes) {
	for i := range 4 {
		for code := range uint32(256) {
			bytes[i][code] = uint64(byte(unzigzag(code))) << (i%2*32 + i/2*16)
			shorts[i][code] = uint64(uint16(unzigzag(code<<(i%2*8)))) << (i / 2 * 32)
		}
	}
	return bytes, shorts
}()

// delta joins an element's planes. XOR also joins the halves of a short, whose sign is in the lower.
func (c *channel) delta(l *lanes, i uint) uint64 {
	return l[0][c[0][i]] ^ l[1][c[1][i]] ^ l[2][c[2][i]] ^ l[3][c[3][i]]
}

func packBytes(sum uint64) uint32 {
	sum &= 0x00ff00ff00ff00ff
	return uint32(sum | sum>>24)
}

func packShorts(sum uint64) uint32 {
	sum &= 0x0000ffff0000ffff
	return uint32(sum | sum>>16)
}

func (c *channel) addBytes(out *column, count uint, l *lanes, sum uint64) {
	for i := uint(0); i < count && i <= maxBlock-4; i += 4 {
		sum += c.delta(l, i)
		out[i] = packBytes(sum)
		sum += c.delta(l, i+1)
		out[i+1] = packBytes(sum)
		sum += c.delta(l, i+2)
		out[i+2] = packBytes(sum)
		sum += c.delta(l, i+3)
		out[i+3] = packBytes(sum)
	}
}

// addShorts repeats addBytes, since a mask and a shift that are not constants would cost registers that the loop lacks.
func (c *channel) addShorts(out *column, count uint, l *lanes, sum uint64) {
	for i := uint(0); i < count && i <= maxBlock-4; i += 4 {
		sum += c.delta(l, i)
		out[i] = packShorts(sum)
		sum += c.delta(l, i+1)
		out[i+1] = packShorts(sum)
		sum += c.delta(l, i+2)
		out[i+2] = packShorts(sum)
		sum += c.delta(l, i+3)
		out[i+3] = packShorts(sum)
	}
}

func (c *channel) xor(out *column, count uint, rotation int, value uint32) {
	for i := range min(count, maxBlock) {
		value ^= bits.RotateLeft32(uint32(c[0][i])|uint32(c[1][i])<<8|uint32(c[2][i])<<16|uint32(c[3][i])<<24, rotation)
		out[i] = value
	}
}

func unzigzag(code uint32) uint32 { return code>>1 ^ -(code & 1) }
