package bc7

import "slices"

// Partition is one of the format's ways to divide a block.
type Partition struct {
	number int
	// anchors has each line's anchor texel, whose index has one bit fewer. descending has them from the last.
	anchors, descending [3]uint
	// masks has the bits of each line's indices, for each width of an index.
	masks [5][3]uint64
}

var whole = NewPartition(0, [16]uint8{})

// The anchors of each partition's second of two lines, and its second and third of three, as hexadecimal digits.
const (
	secondOfTwo   = "fffffffffffffffff282288f28228822ff6828ff28222ff66268ff22fffff22f"
	secondOfThree = "33ff83ff88666533338f336a588685ff8f356a8ff3f5ffff3f55585a5a8dfc33"
	thirdOfThree  = "f883ff38fffffff8f8f3f8f83f6affa8f3faa89a6f8f3668f3ffffffffff3ff8"
)

// NewPartition takes a partition's number, and each texel's line in it as the specification lists them.
func NewPartition(number int, lines [16]uint8) *Partition {
	p := &Partition{number: number}
	for i, table := range [][]string{{}, {secondOfTwo}, {secondOfThree, thirdOfThree}}[slices.Max(lines[:])] {
		if p.anchors[i+1] = uint(table[number] - '0'); table[number] >= 'a' {
			p.anchors[i+1] = uint(table[number]-'a') + 10
		}
	}
	p.descending = [3]uint{max(p.anchors[1], p.anchors[2]), min(p.anchors[1], p.anchors[2])}
	for width := range p.masks {
		for texel, line := range lines {
			p.masks[width][line] |= (1<<width - 1) << (width * texel)
		}
	}
	return p
}
