package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/engine"
)

// The ember is a ball that floats over the ground, so that steps pass under it. It keeps a gap from walls.
const hover, emberRadius, gap = 0.7, 0.35, 0.01

var up = mgl32.Vec3{0, 1, 0}

type walker struct {
	tick  *engine.Tick
	solid engine.Layers
}

// walk returns the ground that a move from other ground ends on. It slides along what is in its way.
func (w walker) walk(from, by mgl32.Vec3) mgl32.Vec3 {
	centre := from.Add(up.Mul(hover))
	for range 3 {
		ray := engine.Ray{Origin: centre, Direction: by, Distance: by.Len() + gap, Layers: w.solid}
		hit, blocked := w.tick.SphereCast(ray, emberRadius)
		if !blocked {
			centre = centre.Add(by)
			break
		}
		gone, wall := direction(by).Mul(max(hit.Distance-gap, 0)), direction(level(hit.Normal))
		centre, by = centre.Add(gone), by.Sub(gone)
		by = by.Sub(wall.Mul(min(by.Dot(wall), 0)))
	}
	if ground, found := w.tick.Raycast(engine.Ray{Origin: centre, Direction: up.Mul(-1), Layers: w.solid}); found {
		return ground.Point
	}
	return from // it does not go over an edge with nothing below
}
