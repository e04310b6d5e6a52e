package grid

const (
	// Horizon is the farthest, in metres, that an element or a visible point may be. Products of three
	// such lengths still fit a float32.
	Horizon = 1e12
	// Unbounded stands for an infinite radius: from anywhere within the horizon it reaches all of it.
	Unbounded = 4 * Horizon

	// blockSide is a block's length in cells. Its 64 cells are one workgroup.
	blockSide = 4
	// pageEntries is the bits in a word.
	pageEntries = 32
	// batchElements is WebGPU's largest workgroup.
	batchElements = 256

	// maxTiles, along each side, and maxSlices give 16 + 16 + 32 slabs: one for each cell plane of a page.
	maxTiles  = 64
	maxSlices = 128
	// tileStep keeps a host's 8x8 workgroups inside one tile.
	tileStep = 8
	// maxPixels, along each side, keeps a float32 pixel coordinate finer than the margin of a tile.
	maxPixels = 1 << 16

	// MaxElements is as many batches as one dispatch can have.
	MaxElements = 65535 * batchElements

	// The workgroups of refine take pages in turn. A large GPU wants thousands, and on a CPU driver
	// each idle one costs, so their number follows the size of the picture.
	pixelsPerRefiner = 512
	maxRefiners      = 4096
	// maxRefinerTurns stays under the 65,535 iterations after which Mesa 22's CPU driver ends a loop.
	maxRefinerTurns = 128

	// Until feedback arrives, a view has room for this many pages a block, and for each element to
	// be in this many blocks, up to a bound that holds the guess to about 13 MB.
	guessedPagesPerBlock    = 8
	guessedBlocksPerElement = 8
	maxGuessedPages         = 1 << 15
)
