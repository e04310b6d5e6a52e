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

// budget bounds the memory of a list.
type budget struct {
	marks int // rows times members, in bits
	draws int // rows times batches
	// A list of several rows starts with room for firstSlots, or for spareRows rows that see
	// everything if that is more. It grows to at most slots.
	firstSlots, spareRows, slots int
}

// defaultBudget is 32 MiB of marks, 40 MiB of draws, and from 16 to 96 MiB of slots. Each fits a
// default storage binding, and the instance indices of bindings.wgsl.
var defaultBudget = budget{marks: 1 << 28, draws: 1 << 21, firstSlots: 1 << 22, spareRows: 2, slots: 24 << 20}

// Changes to a table go as copies if they are few or long. Otherwise a compute pass scatters them.
const (
	fewCopies     = 16
	longCopyBytes = 32 << 10
)

// smallestBuffer holds an element of any array, as a binding must.
const smallestBuffer = 256
