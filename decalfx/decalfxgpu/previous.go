package decalfxgpu

import (
	"slices"

	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/internal/table"
)

// KeepPrevious turns on or off, from the next Set, the saving of the previous frame, which
// [decalfx.Effect.PreviousInstance] reads for motion vectors. While it is on, each Set begins a frame. While it is off,
// the previous frame reads as the current one.
func (d *Decals) KeepPrevious(on bool) { d.previous.on = on }

// Moved reports whether any vertex hook may give another result than in the previous frame, as of the
// last Set. It is false unless [Decals.KeepPrevious] is on.
func (d *Decals) Moved() bool { return d.previous.difference != same }

// previous is the last frame, as far as vertex hooks can tell it from this one.
type previous struct {
	on         bool
	difference difference
	// frame has the listeners that had the same vertex hook, with gaps for the others, and the
	// projectors that they hear. It has them only if the two frames differ in content.
	frame decalfx.Frame
	heard []decalfx.Projector // scratch space
}

type difference uint8

const (
	same difference = iota
	inTime
	inContent
)

// find is told whether the frames' projectors differ.
func (p *previous) find(last, now *decalfx.Frame, differ bool) {
	p.frame.Seconds, p.difference = last.Seconds, same
	if p.on {
		p.difference = p.compare(last, now, differ)
	}
	if p.difference != inContent {
		p.frame.Listeners, p.frame.Projectors = p.frame.Listeners[:0], p.frame.Projectors[:0]
	}
}

func (p *previous) compare(last, now *decalfx.Frame, differ bool) difference {
	var layers, animated, edited, reached decalfx.Layers
	var joined bool
	p.frame.Listeners = append(p.frame.Listeners[:0], make([]decalfx.Listener, len(now.Listeners))...)
	for i, l := range now.Listeners {
		switch {
		case !displaces(l):
		case i >= len(last.Listeners) || last.Listeners[i].Effect != l.Effect || !displaces(last.Listeners[i]):
			joined = true
		default:
			was := last.Listeners[i]
			both := decalfx.Layers(1<<l.Layer | 1<<was.Layer)
			p.frame.Listeners[i], layers = was, layers|both
			if l.Everywhere || was.Everywhere {
				reached |= both
			}
			if was != l {
				edited |= both
			}
			if l.Effect.Has(decalfx.AnimatesShape) {
				animated |= both
			}
		}
	}
	if layers == 0 {
		return same
	}
	for i := range last.Projectors {
		projector := &last.Projectors[i]
		reached |= projector.Layers
		if source := projector.Source.Effect; source != nil && source.Has(decalfx.AnimatesShape) {
			animated |= projector.Layers & layers
		}
	}
	ticked := last.Seconds != now.Seconds && animated&reached != 0
	if differ || edited != 0 || joined {
		p.frame.Projectors, p.heard = appendOn(p.frame.Projectors[:0], last.Projectors, layers), appendOn(p.heard[:0], now.Projectors, layers)
		// This frame's rows cannot stand in for the previous frame's if they hold a listener that it lacked.
		if edited&reached != 0 || (ticked && joined) || !slices.Equal(p.frame.Projectors, p.heard) {
			return inContent
		}
	}
	if ticked {
		return inTime
	}
	return same
}

func displaces(l decalfx.Listener) bool { return table.Hears(l) && l.Effect.Has(decalfx.VertexHook) }

func appendOn(to, projectors []decalfx.Projector, layers decalfx.Layers) []decalfx.Projector {
	for i := range projectors {
		if projectors[i].Layers&layers != 0 {
			to = append(to, projectors[i])
		}
	}
	return to
}

// packPrevious reports whether it changed the previous frame's header.
func (d *Decals) packPrevious() bool {
	before := d.table.Rows[1]
	switch d.previous.difference {
	case same:
		d.table.DropPrevious()
	case inTime:
		d.table.RewindTime(d.previous.frame.Seconds)
	case inContent:
		d.table.PackPrevious(&d.previous.frame, d.indices())
		d.stale = true
	}
	return d.table.Rows[1] != before
}
