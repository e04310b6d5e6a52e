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
	corners := aabb.Empty()
	for i := range changes {
		corners = corners.Union(aabb.Box{Min: changes[i].Bounds.Min, Max: changes[i].Bounds.Min})
	}
	grid := aabb.NewGrid(corners, mostChanges)
	var places [mostChanges]int // in joined, from 1
	joined := changes[:0]
	for _, change := range changes {
		cell := grid.Cell(&change.Bounds.Min)
		if places[cell] == 0 {
			joined = append(joined, change)
			places[cell] = len(joined)
		}
		to := &joined[places[cell]-1]
		to.Bounds, to.Layers, to.Reaches = to.Bounds.Union(change.Bounds), to.Layers|change.Layers, to.Reaches|change.Reaches
	}
	return joined
}
