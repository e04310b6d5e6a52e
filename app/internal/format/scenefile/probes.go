package scenefile

import (
	"github.com/sconce3d/sconce/app/internal/format/schema"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/sh"
)

// The defaults of a grid's probes, and of a reflection probe's fade in metres.
const usualProbes, usualFade = 2048, 0.1

// probeSide keeps a box's matrix and its inverse finite.
var probeSide = between(1e-6, 1e9)

func probeBox(t *table) sh.Box {
	box := sh.Box{Centre: t.get("position").vector(), Size: white, Rotation: script.Euler(t.get("rotation").vector())}
	t.need("size").evenly(box.Size[:], probeSide, "[x, y, z]")
	return box
}

func (r *reader) readProbeGrid(t *table) {
	box, probes := probeBox(t), t.get("probes")
	var grid sh.Grid
	if is[[]any](probes) {
		const form = "a number or [x, y, z]"
		probes.noting(func(f *schema.Field) { f.Whole = true }).describeNumbers(schema.Numbers, between(2, sh.MaxProbes), 2, 2, 2)
		counts := probes.list(form)
		if grid.Box = box; len(counts) != len(grid.Counts) {
			probes.wrong(form)
			return
		}
		for axis, count := range counts {
			grid.Counts[axis] = count.count(2, sh.MaxProbes, 2)
		}
	} else {
		grid = sh.GridOf(box, probes.count(8, sh.MaxProbes, usualProbes))
	}
	grids := append(r.scene.Probes.Grids, grid)
	if script.TooManyProbes(sh.Layout{Grids: grids}) {
		t.fail("the scene has more than the limit of %d grids, or of %d probes in all", sh.MaxGrids, sh.MaxProbes)
	} else if err := grid.Validate(); err != nil {
		t.fail("%w", err)
	}
	r.scene.Probes.Grids = grids
}

func (r *reader) readReflectionProbe(t *table) {
	probe := sh.ReflectionProbe{Box: probeBox(t), Fade: t.get("fade").number(between(0, probeSide.high), usualFade)}
	offset := t.get("offset")
	probe.Position = probe.Centre.Add(probe.Axes().Mul3x1(offset.vector()))
	if err := probe.Validate(); err != nil {
		offset.fail("%w", err)
	}
	if r.scene.Probes.Reflections = append(r.scene.Probes.Reflections, probe); len(r.scene.Probes.Reflections) > sh.MaxReflections {
		t.fail("the scene has more than the limit of %d reflection probes", sh.MaxReflections)
	}
}

func (r *reader) readBaked(v value) {
	if t := v.table(); v.Present() {
		defer t.end()
		r.scene.Baked = r.files.baked(t.need("file"))
	}
}
