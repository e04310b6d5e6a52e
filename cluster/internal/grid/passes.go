package grid

import (
	"embed"

	"github.com/sconce3d/sconce/gpu/wgsl"
)

//go:embed *.wgsl
var files embed.FS

// Layout returns the WGSL that the passes and the host's shaders share.
func Layout() wgsl.Source {
	return wgsl.Join(
		wgsl.Const[uint32]("CLUSTER_BLOCK_SIDE", blockSide),
		wgsl.Const[uint32]("CLUSTER_PAGE_ENTRIES", pageEntries),
		wgsl.Const[uint32]("CLUSTER_SLICING_WORDS", slicingWords),
		wgsl.Const[uint32]("CLUSTER_KIND_PLANES", cellPlanes),
		wgsl.Const[uint32]("CLUSTER_PLANES", planes),
		wgsl.Embedded(files, "layout.wgsl"),
	)
}

// Passes returns the WGSL of every [Kernel].
func Passes() wgsl.Source {
	return wgsl.Join(
		Layout(),
		wgsl.Const[uint32]("BATCH", batchElements),
		wgsl.Embedded(files, "bindings.wgsl", "shapes.wgsl", "frustum.wgsl", "touch.wgsl",
			"cull.wgsl", "plan.wgsl", "slabs.wgsl", "gather.wgsl", "refine.wgsl"),
	)
}

// Kernel is an entry point of [Passes].
type Kernel struct {
	Name string
	// Workgroups returns how many a view dispatches, which may be none.
	Workgroups func(*Grid) uint32
}

// Kernels returns the kernels in the order in which they run. None is dispatched indirectly: the
// workgroups that find no work return at once.
func Kernels() []Kernel {
	batches := func(g *Grid) int { return ceilDiv(int(g.Elements), batchElements) }
	refiners := func(g *Grid) int {
		byPixels := min(int(g.Size[0]*g.Size[1]/pixelsPerRefiner), maxRefiners)
		return max(byPixels, ceilDiv(int(g.Pages), maxRefinerTurns))
	}
	when := func(bypass uint32, count func(*Grid) int) func(*Grid) uint32 {
		return func(g *Grid) uint32 {
			if g.Bypass != bypass {
				return 0
			}
			return uint32(count(g))
		}
	}
	return []Kernel{
		{"cull", when(0, batches)},
		{"plan", when(0, func(*Grid) int { return 1 })},
		{"slabs", when(0, batches)},
		{"gather", when(0, (*Grid).blockCount)},
		{"refine", when(0, refiners)},
		{"list_all", when(1, batches)},
	}
}
