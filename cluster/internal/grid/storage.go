package grid

// The layout of a view's storage, in words. See layout.wgsl.
const (
	slicingWords = 4
	cellPlanes   = blockSide * blockSide * blockSide
	kindPlanes   = 5 // one for each kind, and one for both kinds of light
	planes       = cellPlanes + kindPlanes + 1
	// lineWords starts each plane on a cache line.
	lineWords = 32

	// PageBytes is the storage of one page.
	PageBytes = 4 * (planes + pageEntries)
)

// Storage is the room in a view's buffers.
type Storage struct {
	// Batches of elements can be culled.
	Batches int
	// Pages hold the elements in view, and then the blocks' lists.
	Pages int
}

// Tally is what the passes count. See tally in bindings.wgsl.
type Tally struct {
	Kinds                 [4]uint32
	Visible               uint32
	PagesWanted, Capacity uint32
	Measures              [7]uint32
}

// ListPages returns how many pages the blocks asked for.
func (t Tally) ListPages() int { return int(t.PagesWanted) - ceilDiv(int(t.Visible), pageEntries) }

// Fit returns storage for g: have itself, if that will do. listPages is what a recent frame asked
// for. Lists get at most maxListBytes, and the whole at most maxBytes.
func (s Shape) Fit(have Storage, g *Grid, listPages, maxListBytes, maxBytes int) Storage {
	elements, blocks := int(g.Elements), g.blockCount()
	guess := blocks*guessedPagesPerBlock + min(elements*guessedBlocksPerElement/pageEntries, maxGuessedPages)
	if g.Bypass != 0 {
		guess, listPages = 0, 0
	}
	// Asking a quarter above the need grows the lists before a moving camera runs them short.
	lists := min(max(guess, listPages+listPages/4), blocks*ceilDiv(elements, pageEntries))
	sized := func(batches, lists int) Storage {
		pages := ceilDiv(batches*batchElements/pageEntries+min(lists, maxListBytes/PageBytes), lineWords) * lineWords
		return Storage{batches, min(pages, (maxBytes-4*s.FirstPlane())/PageBytes/lineWords*lineWords)}
	}
	batches := max(ceilDiv(elements, batchElements), 1)
	if least := sized(batches, lists); have.Batches >= least.Batches && have.Pages >= least.Pages {
		return have
	}
	// Growing by half again keeps a scene that gains elements from reallocating each frame.
	if batches > have.Batches {
		have.Batches = max(batches, have.Batches+have.Batches/2)
	}
	next := sized(have.Batches, lists+lists/2)
	next.Pages = max(next.Pages, have.Pages)
	return next
}

// FirstPlane returns the word at which the planes start, after a header for every possible block.
func (s Shape) FirstPlane() int {
	const side = maxTiles / blockSide
	return ceilDiv(slicingWords+2*side*side*s.slices/blockSide, lineWords) * lineWords
}

// Bytes returns the sizes of the buffers words, starts and survivors of bindings.wgsl.
func (s Shape) Bytes(room Storage) (words, starts, survivors int) {
	return 4*s.FirstPlane() + room.Pages*PageBytes, 4 * room.Batches, 4 * room.Batches * batchElements
}
