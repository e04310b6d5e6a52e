package cluster

import (
	"unsafe"

	"github.com/sconce3d/sconce/cluster/internal/grid"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// PassShader returns the compute shader that carries out a [Plan]. It is a whole shader, not to be joined to another.
// All its entry points have one layout, in group 0:
//
//	0  uniform            Plan.Uniform
//	1  writable storage   Sizes.Lists bytes
//	2  read-only storage  the elements, as [Bytes] gives them; at least one
//	3  writable storage   TallyBytes bytes, which start as zeros
//	4  writable storage   Sizes.Starts bytes
//	5  writable storage   Sizes.Survivors bytes
//
// The first two buffers are also the bindings of [Shader].
func PassShader() wgsl.Source { return grid.Passes() }

// EntryPoints lists the entry points of [PassShader].
func EntryPoints() (names []string) {
	for _, k := range grid.Kernels() {
		names = append(names, k.Name)
	}
	return names
}

// The sizes of a view's uniform, an [Element] and a [Tally] on the GPU.
const (
	UniformBytes = int(unsafe.Sizeof(grid.Grid{}))
	ElementBytes = int(unsafe.Sizeof(Element{}))
	TallyBytes   = int(unsafe.Sizeof(Tally{}))
)

// Bytes returns the elements' memory, which is already in the GPU's layout.
func Bytes(elements []Element) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(elements))), len(elements)*ElementBytes)
}

// Tally is what the passes counted in one frame.
type Tally struct{ counts grid.Tally }

// TallyOf returns the tally that was read back from its buffer.
func TallyOf(bytes [TallyBytes]byte) (t Tally) {
	*(*[TallyBytes]byte)(unsafe.Pointer(&t)) = bytes
	return t
}

// Visible counts the elements of a kind that were in view.
func (t Tally) Visible(kind Kind) int {
	if int(kind) >= len(t.counts.Kinds) {
		return 0
	}
	return int(t.counts.Kinds[kind])
}

// Overflowed reports whether the lists ran out of storage, so that some cells used the slower fallback.
func (t Tally) Overflowed() bool { return t.counts.PagesWanted > t.counts.Capacity }
