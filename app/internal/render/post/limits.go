package post

const (
	// tileWidth and tileHeight are the workgroup of the passes that have an invocation a pixel.
	tileWidth, tileHeight = 16, 8

	// The meter takes one sample in each cell of a grid: 92 on a model that covers 1% of the picture.
	meterColumns, meterRows = 128, 72
	// meterTile is the side of the workgroups that take them.
	meterTile = 16
	// meterBins span the half floats, by half stops. Geometry and sky each have a count and a sum for every bin.
	meterBins       = 80
	histogramsBytes = 2 * 2 * 4 * meterBins

	// Local exposure's grid has at most localCells along the picture's longer side, and localSlices of brightness.
	localCells, localSlices = 32, 20
	// localTile is the side of its workgroups. One samples a cell, in at most localRounds steps each way.
	localTile, localRounds = 8, 3

	// curveTexels is the length of a 1D look-up table on the GPU: the most that a 3D texture may have.
	curveTexels = 2048
	largestHalf = 65504

	// bloomCell is the side, in pixels, of a texel of the finest bloom level.
	bloomCell = 4

	// bloomSmallestSide ends the bloom pyramid. A coarser level would only veil the whole picture.
	bloomSmallestSide = 4
	// One workgroup makes the levels that have at most bloomCoarseTexels. They have under twice that in all, of 32 bytes each.
	bloomCoarseTexels = 640
	bloomCoarseBytes  = 2 * bloomCoarseTexels * 32
)
