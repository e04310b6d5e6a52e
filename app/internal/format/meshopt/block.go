package meshopt

import "encoding/binary"

// block is room for decoded elements. With its fixed size and its slack, the inner loops need no bounds checks.
type block [blockBytes + 8]byte

func (b *block) word(at uint) uint32 { return binary.LittleEndian.Uint32(b[at : at+4]) }
func (b *block) pair(at uint) uint64 { return binary.LittleEndian.Uint64(b[at : at+8]) }

func (b *block) setWord(at uint, x uint32) { binary.LittleEndian.PutUint32(b[at:at+4], x) }
func (b *block) setPair(at uint, x uint64) { binary.LittleEndian.PutUint64(b[at:at+8], x) }
