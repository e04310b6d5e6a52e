package bvh

import "github.com/go-gl/mathgl/mgl32"

const bins = 16

// split parts items in two by the surface area heuristic (Wald, "On fast Construction of SAH-based
// Bounding Volume Hierarchies", 2007), and returns the length of the first part, which is neither none nor all.
func split(items []Item, thorough bool) int {
	if len(items) == 2 {
		return 1
	}
	centres := centresOf(items)
	var best plane
	for axis, longest := 0, centres.Longest(); axis < 3; axis++ {
		size := centres.Max[axis] - centres.Min[axis]
		if size < 1e-20 || !thorough && axis != longest {
			continue
		}
		p := plane{axis: axis, bin: bins / 2, start: centres.Min[axis], scale: (bins - 0.01) / size}
		if thorough || len(items) > bins {
			p.choose(items)
		}
		if best.bin == 0 || p.cost < best.cost {
			best = p
		}
	}
	if best.bin == 0 {
		return len(items) / 2
	}
	// The first and last bins have items, so neither scan runs off the end.
	for first, last := 0, len(items)-1; ; first, last = first+1, last-1 {
		for best.binOf(&items[first].Box) < best.bin {
			first++
		}
		for best.binOf(&items[last].Box) >= best.bin {
			last--
		}
		if first > last {
			return first
		}
		items[first], items[last] = items[last], items[first]
	}
}

// centresOf returns the box around twice each item's centre.
func centresOf(items []Item) Box {
	e := Empty()
	x0, y0, z0, x1, y1, z1 := e.Min[0], e.Min[1], e.Min[2], e.Max[0], e.Max[1], e.Max[2]
	for i := range items {
		b := &items[i].Box
		x, y, z := b.Min[0]+b.Max[0], b.Min[1]+b.Max[1], b.Min[2]+b.Max[2]
		x0, y0, z0, x1, y1, z1 = min(x0, x), min(y0, y), min(z0, z), max(x1, x), max(y1, y), max(z1, z)
	}
	return Box{mgl32.Vec3{x0, y0, z0}, mgl32.Vec3{x1, y1, z1}}
}

// plane lies before one of the bins along an axis.
type plane struct {
	axis, bin          int
	start, scale, cost float32
}

func (p *plane) binOf(b *Box) int {
	return int((b.Min[p.axis]+b.Max[p.axis]-p.start)*p.scale) & (bins - 1)
}

// choose moves the plane to its cheapest bin.
func (p *plane) choose(items []Item) {
	var boxes [bins]Box
	var counts [bins]int
	for i := range items {
		box := &items[i].Box
		bin := p.binOf(box)
		if counts[bin]++; counts[bin] == 1 {
			boxes[bin] = *box
		} else {
			boxes[bin].Grow(box)
		}
	}
	var after [bins]float32
	box, sum := Empty(), 0
	for bin := bins - 1; bin > 0; bin-- {
		if counts[bin] > 0 {
			box.Grow(&boxes[bin])
			sum += counts[bin]
			after[bin] = box.Area() * float32(sum)
		}
	}
	box, sum, p.bin = boxes[0], counts[0], 0
	for bin := 1; bin < bins; bin++ {
		if counts[bin] > 0 {
			if cost := box.Area()*float32(sum) + after[bin]; p.bin == 0 || cost < p.cost {
				p.bin, p.cost = bin, cost
			}
			box.Grow(&boxes[bin])
			sum += counts[bin]
		}
	}
}
