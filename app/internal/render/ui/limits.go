package ui

const (
	// pageSide is the side of a page of the glyph atlas, which holds thousands of ordinary glyphs.
	pageSide = 1024

	// maxPages bounds the pages that are kept from one frame to the next, at 1 MiB each.
	maxPages = 16

	// maxGlyphEm is the largest size, in pixels, that is rasterised: a page holds a few such glyphs.
	// Larger text is magnified.
	maxGlyphEm = 512

	// phases is how many places within a pixel a glyph may start at. With fewer, spacing looks uneven.
	phases = 4

	// maxRadius bounds a corner, in pixels. A float32 could not place the edge of a larger one.
	maxRadius = 1 << 20

	// keepFrames is how long a picture stays on the GPU after it was last drawn.
	keepFrames = 120
)
