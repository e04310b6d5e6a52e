package script

import (
	"cmp"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/sh"
)

// Clone returns a scene with things and views of its own, in the same order, whose roots a parent carries.
// Models, lights and all else that a thing points to are shared.
func (s *Scene) Clone(parent *Thing) *Scene {
	clone, things := *s, make([]Thing, len(s.Things))
	twins := make(map[*Thing]*Thing, len(things))
	clone.Things, clone.Views = make([]*Thing, len(things)), slices.Clone(s.Views)
	clone.EffectMotions = maps.Clone(s.EffectMotions)
	for i, thing := range s.Things {
		things[i], clone.Things[i], twins[thing] = *thing, &things[i], &things[i]
	}
	for _, thing := range clone.Things {
		thing.Parent = cmp.Or(twins[thing.Parent], parent)
	}
	for i := range clone.Views {
		from := &clone.Views[i].From
		from.Thing = twins[from.Thing]
	}
	return &clone
}

// AddProbes adds a scene's probes to a layout, as they are when a thing carries that scene at time 0.
func (s *Scene) AddProbes(to *sh.Layout, carrier *Thing) {
	at := carrier.At(0).Transform
	scale := mgl32.Abs(at.Scale[0])
	point := func(p mgl32.Vec3) mgl32.Vec3 { return at.Position.Add(at.Rotation.Rotate(p.Mul(at.Scale[0]))) }
	box := func(b sh.Box) sh.Box {
		return sh.Box{Centre: point(b.Centre), Size: b.Size.Mul(scale), Rotation: at.Rotation.Mul(cmp.Or(b.Rotation, mgl32.QuatIdent()))}
	}
	// A scene that is scaled to nothing has none.
	for _, grid := range s.Probes.Grids {
		if grid.Box = box(grid.Box); grid.Validate() == nil {
			to.Grids = append(to.Grids, grid)
		}
	}
	for _, p := range s.Probes.Reflections {
		if p = (sh.ReflectionProbe{Box: box(p.Box), Position: point(p.Position), Fade: p.Fade * scale}); p.Validate() == nil {
			to.Reflections = append(to.Reflections, p)
		}
	}
}

// TooManyProbes reports whether a layout is past one of the engine's limits.
func TooManyProbes(l sh.Layout) bool {
	probes := 0
	for _, grid := range l.Grids {
		probes += grid.Probes()
	}
	return probes > sh.MaxProbes || len(l.Grids) > sh.MaxGrids || len(l.Reflections) > sh.MaxReflections
}
