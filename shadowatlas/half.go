package shadowatlas

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/shadowatlas/internal/quadtree"
)

// half shares one layer among requests.
type half struct {
	which    Half
	tree     *quadtree.Tree
	width    int
	capacity int // in texels
	largest  int // tile. It divides the height, so that any tiles fit whose areas do.
	// squeeze is the quarter octaves by which all requests are shrunk.
	squeeze    int
	squeezedAt float32 // the demand at that squeeze, when it was found
	requests   []*slot
}

func newHalf(config Config, which Half) half {
	height := config.height(which)
	return half{which: which, tree: quadtree.New(config.Size/cell, height/cell), width: config.Size, capacity: config.Size * height, largest: height & -height}
}

const (
	// A tile keeps its size while what is wanted is within these of it. The nearest size would change at 0.71 and 1.41.
	keptBelow, keptAbove = 0.55, 1.8
	// Tiles grow back only once the demand has fallen to this share of what shrank them, so that they do not flip.
	relief = 0.8
	// A shadow keeps its tile against one that is up to this much more important.
	holderBonus = 1.25
	// In a full half, this share of the shadows, the least important, are fading.
	fadingShare = 1.0 / 16
	maxSqueeze  = 96
)

// resize sets each request's size at the squeeze. It returns their area, what that would be if sizes were
// not rounded, and whether any could be smaller.
func (h *half) resize() (area int, demand float32, shrinks bool) {
	scale := float32(math.Exp2(-float64(h.squeeze) / 4))
	sunScale := float32(math.Sqrt(float64(scale))) // a sun's shadow is all over the picture
	for _, s := range h.requests {
		want, held := s.want*scale, float32(s.tile.Size)
		if s.sun {
			want = s.want * sunScale
		}
		if s.size = s.tile.Size; !(want >= held*keptBelow && want <= held*keptAbove) {
			s.size = 1 << bits.Len(uint(min(want, maxSize)*(1/math.Sqrt2)))
		}
		s.size = max(min(s.size, s.most, h.largest), s.least)
		side := mgl32.Clamp(want, float32(s.least), float32(s.most))
		area, demand, shrinks = area+s.size*s.size, demand+side*side, shrinks || s.size > s.least
	}
	return area, demand, shrinks
}

// fit gives the requests tiles within an area: smaller ones first, and then none to the least important.
// Every tile that the half holds belongs to one of them.
func (h *half) fit(capacity int, ration *ration) {
	area, demand, shrinks := h.resize()
	if demand/float32(capacity) < h.squeezedAt*relief {
		h.squeeze, h.squeezedAt = 0, 0
		area, _, shrinks = h.resize()
	}
	for area > capacity && shrinks && h.squeeze < maxSqueeze {
		h.squeeze++
		area, demand, shrinks = h.resize()
		h.squeezedAt = demand / float32(capacity)
	}
	for _, s := range h.requests {
		s.strength = 1
	}
	if area > capacity {
		h.refuse(capacity)
	}
	ration.apply(h.requests, max(capacity-area, 0))
	h.place()
}

func (h *half) refuse(capacity int) {
	weight := func(s *slot) float32 {
		if s.held() {
			return s.importance * holderBonus
		}
		return s.importance
	}
	slices.SortStableFunc(h.requests, func(a, b *slot) int { return cmp.Compare(weight(b), weight(a)) })
	var admitted float32
	for _, s := range h.requests {
		if s.size*s.size > capacity {
			s.size = 0
		} else {
			capacity, admitted = capacity-s.size*s.size, admitted+1
		}
	}
	left := admitted
	for _, s := range h.requests {
		if s.size > 0 {
			s.strength, left = min(left/(1+fadingShare*admitted), 1), left-1
		}
	}
}

// place moves no tile whose size is right, unless a larger one has no other place.
func (h *half) place() {
	largest := 0
	for _, s := range h.requests {
		if s.size != s.tile.Size {
			h.release(s)
			largest = max(largest, s.size)
		}
	}
	for size := largest; size >= cell; size /= 2 {
		for _, s := range h.requests {
			if s.size == size && !s.held() && !h.take(s, size) {
				h.clear(size)
				h.take(s, size)
			}
		}
	}
}

func (h *half) take(s *slot, size int) bool {
	x, y, ok := h.tree.Find(size / cell)
	if ok {
		h.tree.Take(x, y, size/cell)
		s.tile, s.blank = Tile{h.which, x * cell, y * cell, size}, ^faceSet(0)
		for face := range s.stale {
			s.spoil(face)
		}
	}
	return ok
}

func (h *half) release(s *slot) {
	if t := s.tile; s.held() {
		h.tree.Give(t.X/cell, t.Y/cell, t.Size/cell)
		s.tile = Tile{}
	}
}

// clear frees the square of a size that holds the least, of those that hold only smaller tiles.
func (h *half) clear(size int) {
	square := func(t Tile) int { return t.Y/size*h.width + t.X/size }
	used := map[int]int{}
	for _, s := range h.requests {
		if s.held() && s.size < size {
			used[square(s.tile)] += s.size * s.size
		}
	}
	best := -1
	for at, area := range used {
		if best < 0 || cmp.Or(area-used[best], at-best) < 0 {
			best = at
		}
	}
	for _, s := range h.requests {
		if s.held() && s.size < size && square(s.tile) == best {
			h.release(s)
		}
	}
}
