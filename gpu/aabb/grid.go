package aabb

import "github.com/go-gl/mathgl/mgl32"

// Grid cuts a box into cells that are as near to cubes as halving allows.
type Grid struct {
	start, scale mgl32.Vec3
	counts       [3]int
}

// NewGrid cuts a box into a number of cells, which is a power of two.
func NewGrid(box Box, cells int) Grid {
	size, counts := box.Size(), [3]int{1, 1, 1}
	for ; cells > 1; cells /= 2 {
		longest := 0
		for axis := range 3 {
			if size[axis] > size[longest] {
				longest = axis
			}
		}
		size[longest], counts[longest] = size[longest]/2, counts[longest]*2
	}
	return Grid{box.Min, mgl32.Vec3{1 / size[0], 1 / size[1], 1 / size[2]}, counts}
}

// Cell returns the index of the cell nearest a point. A point that is not finite gets some cell too.
func (g *Grid) Cell(point *mgl32.Vec3) (cell int) {
	for axis, count := range &g.counts {
		cell = cell*count + min(max(int((point[axis]-g.start[axis])*g.scale[axis]), 0), count-1)
	}
	return cell
}
