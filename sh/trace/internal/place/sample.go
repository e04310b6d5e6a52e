package place

import (
	"iter"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Triangle's corners run anticlockwise from its front.
type Triangle = [3]mgl32.Vec3

// Part is a mesh at a place.
type Part interface {
	Triangles() int
	Triangle(index int) Triangle
}

// Sample takes parts and their lengths, and returns about as many triangles of each size. Some may repeat.
func Sample[P Part](parts iter.Seq2[P, float32]) (sample []Triangle) {
	partsBySize := newClasses[P](partsAClass)
	for part, length := range parts {
		partsBySize.add(part, length)
	}
	chosen := slices.Concat(partsBySize.lists()...)
	slices.SortStableFunc(chosen, func(a, b P) int { return a.Triangles() - b.Triangles() })

	bySize, left := newClasses[Triangle](surveyedSpots), trianglesRead
	for i, part := range chosen {
		count := min(part.Triangles(), left/(len(chosen)-i))
		left -= count
		for k := range count {
			t := part.Triangle(int(int64(k) * int64(part.Triangles()) / int64(count)))
			bySize.add(t, float32(math.Sqrt(float64(cross(t).Len()))))
		}
	}
	lists := bySize.lists()
	for _, list := range lists {
		each := surveyedSpots/len(lists) + 1
		for k := range each {
			sample = append(sample, list[k*len(list)/each])
		}
	}
	return sample
}

func cross(t Triangle) mgl32.Vec3 { return t[1].Sub(t[0]).Cross(t[2].Sub(t[0])) }

// classes keeps a random few of the items in each octave of length (Vitter's reservoir, 1985).
type classes[T any] struct {
	most     int
	byOctave map[int]*class[T]
	random   *rand.Rand
}

type class[T any] struct {
	kept []T
	seen int
}

func newClasses[T any](most int) classes[T] {
	return classes[T]{most, map[int]*class[T]{}, rand.New(rand.NewPCG(1, 2))}
}

func (c classes[T]) add(item T, length float32) {
	if !(length > 0 && length <= math.MaxFloat32) {
		return
	}
	_, octave := math.Frexp(float64(length))
	in := c.byOctave[octave]
	if in == nil {
		in = &class[T]{}
		c.byOctave[octave] = in
	}
	if in.seen++; in.seen <= c.most {
		in.kept = append(in.kept, item)
	} else if at := c.random.IntN(in.seen); at < c.most {
		in.kept[at] = item
	}
}

func (c classes[T]) lists() (lists [][]T) {
	for _, octave := range slices.Sorted(maps.Keys(c.byOctave)) {
		lists = append(lists, c.byOctave[octave].kept)
	}
	return lists
}
