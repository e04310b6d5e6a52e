package world

import (
	"github.com/sconce3d/sconce/decalfx/decalfxgpu"
	"github.com/sconce3d/sconce/gpu/aabb"
)

// Past this many changes, telling each piece of each costs more than the shadows that it saves redrawing.
const mostChanges = 256

// coarsened joins a crowd of changes in the cells of a grid, in place. Each of the given ones lies within one of the result.
func coarsened(changes []decalfxgpu.Change) []decalfxgpu.Change {
	if len(changes) <= mostChanges {
		return changes
	}
	around := aabb.Empty()
	for i := range changes {
		around.Grow(&changes[i].Bounds)
	}
	grid := aabb.NewGrid(around, mostChanges)
	var places [mostChanges]int // in joined, from 1
	joined := changes[:0]
	for i := range changes {
		change := &changes[i]
		cell := grid.Cell(&change.Bounds.Min)
		if places[cell] == 0 {
			joined = append(joined, *change)
			places[cell] = len(joined)
		}
		to := &joined[places[cell]-1]
		to.Bounds.Grow(&change.Bounds)
		to.Layers, to.Reaches = to.Layers|change.Layers, to.Reaches|change.Reaches
	}
	return joined
}
