package trace

const (
	// MaxSuns bounds the index of a sun. Lighting a hit loops over all suns.
	MaxSuns = 256
	// MaxLamps bounds the index of a lamp, so that a wrong one cannot take all memory.
	MaxLamps = 1 << 22
)

const (
	// farthest, in metres, keeps the areas of boxes within a float32. What reaches beyond is left out.
	farthest = 1e12
	// usualLift is how far from a surface a ray starts, in metres, unless the scene is tiny or huge.
	usualLift = 5e-4
	// originStep is the grid of origins at that lift, so that most edits leave the origin alone.
	originStep = 64
	// mapSide is the most texels that a map keeps along a side, and maskSide if its alpha cuts holes.
	mapSide, maskSide = 128, 256
	// sharpSide is the same for a sharp copy. It halves each time that pictures take another sharpCells, 48 MiB.
	sharpSide, sharpCells = 512, 3 << 20
	// mostCopied is how many triangles shared meshes may add to the merged tree: 9 MiB of them.
	mostCopied = 1 << 17
	// quickWork is the most that a commit builds without going to the background, in triangles: about 10 ms.
	quickWork = 8192
	// mostIdle is how many instances at rest are rebuilt and uploaded along with one that moves.
	mostIdle = 16
	// lampsInLeaf is how many lamps a hit weighs exactly.
	lampsInLeaf = 16
	// lampsPerStray says when lamps are sorted again. One that has strayed widens the boxes above it, which adds noise.
	lampsPerStray = 4096
	// While fewer than one in lampsPerUrgentStray have, a commit pays for sorting only sortedInACommit, so a long list waits for several.
	lampsPerUrgentStray, sortedInACommit = 256, 1024
	// From manyEdits of instances and manyLamps on, their trees are worth a core each.
	manyEdits, manyLamps = 64, 1024
	// mostSteps ends a walk. Four of them stay within the 65,535 iterations that lavapipe allows.
	mostSteps = 8192
	// keptCommits is how far back a snapshot knows what changed, and keptBoxes in what detail for each.
	keptCommits, keptBoxes = 16, 64
)
