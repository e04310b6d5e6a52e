package bvh

const bins = 16

// split parts items in two by the surface area heuristic (Wald, "On fast Construction of SAH-based
// Bounding Volume Hierarchies", 2007), and returns the length of the first part, which is neither none nor all.
func split(items []Item, everyAxis bool) int {
	if len(items) == 2 {
		return 1
	}
	centres := Empty()
	for i := range items {
		b := &items[i].Box
		for axis := range 3 {
			c := b.Min[axis] + b.Max[axis]
			if c < centres.Min[axis] {
				centres.Min[axis] = c
			}
			if c > centres.Max[axis] {
				centres.Max[axis] = c
			}
		}
	}
	var best plane
	for axis := range 3 {
		if size := centres.Max[axis] - centres.Min[axis]; size > 1e-20 && (everyAxis || axis == centres.Longest()) {
			count := min(bins, 2*len(items))
			p := plane{axis: axis, start: centres.Min[axis], scale: (float32(count) - 0.01) / size}
			if p.choose(items, count); best.bin == 0 || p.cost < best.cost {
				best = p
			}
		}
	}
	if best.bin == 0 {
		return len(items) / 2
	}
	first, end := 0, len(items)
	for first < end {
		if best.binOf(&items[first].Box) < best.bin {
			first++
		} else {
			end--
			items[first], items[end] = items[end], items[first]
		}
	}
	return first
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
func (p *plane) choose(items []Item, count int) {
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
	for bin := count - 1; bin > 0; bin-- {
		if counts[bin] > 0 {
			box.Grow(&boxes[bin])
			sum += counts[bin]
			after[bin] = box.area() * float32(sum)
		}
	}
	box, sum = boxes[0], counts[0]
	for bin := 1; bin < count; bin++ {
		if counts[bin] > 0 {
			if cost := box.area()*float32(sum) + after[bin]; p.bin == 0 || cost < p.cost {
				p.bin, p.cost = bin, cost
			}
			box.Grow(&boxes[bin])
			sum += counts[bin]
		}
	}
}
