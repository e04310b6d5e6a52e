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
	// Bypass says that it runs only in a view that is bypassed. The others run only in the rest.
	Bypass bool
	// Workgroups returns how many a view dispatches.
	Workgroups func(*Grid) [3]uint32
}

// Kernels returns the kernels in the order in which they run. None is dispatched indirectly: the
// workgroups that find no work return at once.
func Kernels() []Kernel {
	row := func(count int) [3]uint32 { return [3]uint32{uint32(count), 1, 1} }
	batches := func(g *Grid) [3]uint32 { return row(ceilDiv(int(g.Elements), batchElements)) }
	refiners := func(g *Grid) [3]uint32 {
		byPixels := min(int(g.Size[0]*g.Size[1]/pixelsPerRefiner), maxRefiners)
		return row(max(byPixels, ceilDiv(int(g.Pages), maxRefinerTurns)))
	}
	return []Kernel{
		{"cull", false, batches},
		{"plan", false, func(*Grid) [3]uint32 { return row(1) }},
		{"slabs", false, batches},
		{"gather", false, func(g *Grid) [3]uint32 { return g.Blocks }},
		{"refine", false, refiners},
		{"list_all", true, batches},
	}
}
