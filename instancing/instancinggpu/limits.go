package instancinggpu

// MaxViews is the most views of one cull: a dispatch has a workgroup for each.
const MaxViews = maxWorkgroups

const (
	maxWorkgroups = 65535 // along one axis, in WebGPU's default limits
	workgroupSize = 256
	maxMembers    = maxWorkgroups * workgroupSize

	// viewsPerThread is how many views share one reading of an instance.
	viewsPerThread = 32
	// blockWords is how many words of marks share one running total.
	blockWords   = 16
	blockMembers = 32 * blockWords
)

// A dispatch adds levelsAtOnce levels to the pyramid, in workgroups of reduceSide squared, until
// the top is at most topCells across. Three do for the largest picture.
const (
	levelsAtOnce   = 3
	reduceSide     = 8
	topCells       = 32
	maxPictureSide = topCells << (3 * levelsAtOnce)
)

// What is kept of the previous frame is listed in the pages of [instancing.Changes], and one
// dispatch has a thread for each of their elements.
const (
	pageSize     = 64
	maxKeptPages = maxMembers / pageSize
)

// rounding is the part of a number that errors may add up to: 16 roundings, or 5 mm at 5 km.
const rounding = 1e-6

// budget bounds the memory of a list.
type budget struct {
	marks int // rows times members, in bits
	draws int // rows times batches
	// A list of several rows starts with room for firstSlots, or for spareRows rows that see
	// everything if that is more. It grows to at most slots.
	firstSlots, spareRows, slots int
}

// defaultBudget is 32 MiB of marks, 40 MiB of draws, and from 16 to 92 MiB of slots. Marks and
// slots together fit a default storage binding, and the instance indices of bindings.wgsl.
var defaultBudget = budget{marks: 1 << 28, draws: 1 << 21, firstSlots: 1 << 22, spareRows: 2, slots: 23 << 20}

// Changes to a table go as copies if they are few or long. Otherwise a compute pass scatters them.
const (
	fewCopies     = 16
	longCopyBytes = 32 << 10
)

// Of the compute rasterisers.
const (
	// At these limits a job's views fill half of a uniform buffer, and its stretches (see raster.wgsl) take 48 MiB.
	mostRasterViews = 256
	mostStretches   = 1 << 21
	stretchWords    = 6
	planChunk       = 4 * workgroupSize

	queueHeader, queueEntry = 16, 12  // bytes
	smallestQueue           = 1 << 17 // entries

	// The counts of triangles and blocks are on the GPU, so threads loop over them. The most workgroups
	// fill the largest GPUs. Small jobs get fewer, since on a CPU an idle thread costs as much as a busy one.
	kernelThreads       = 128
	mostTriangleGroups  = 2048
	pixelsPerBlockGroup = 1024
	mostBlockGroups     = 4096
	mostCopyGroups      = 512
)
