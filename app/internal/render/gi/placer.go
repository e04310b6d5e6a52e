package gi

import (
	"cmp"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/rays"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/trace"
)

// placer keeps the scene that rays meet, and decides where probes stand in it.
type placer struct {
	scene  *gpuscene.Scene
	bvh    *rays.BVH
	probes int

	placed    sh.Layout
	placedFor placing
	pending   chan sh.Layout // nil unless it is at work
	outgrown  int            // frames for which the scene has been another
	// kept says that cascades light whatever the scene grows by, so that only a new level is placed anew.
	kept bool
}

// placing is what a layout was placed for.
type placing struct {
	bounds asset.Box
	probes int
	level  uint64 // counts the times that the scene was replaced
}

const (
	defaultProbes = 4096
	// Capturing a probe costs many times as much as tracing it.
	tracedPerCaptured = 4
	// A game that asks for fewer probes than this gets no cascades, of which one has more.
	fewestWithCascades = 1024
	// While running, probes are placed anew once the scene's bounds have been off by this share of their
	// size for this many frames. Their light then starts again, so a passing thing must not cause it.
	outgrownShare, outgrownFrames = 0.25, 30
)

// follow returns the layout for a lighting, and whether it has placed probes anew.
func (p *placer) follow(l command.Lighting, wait, exact bool) (_ sh.Layout, fresh bool) {
	if l.GI == command.GIOff || l.Baked != nil {
		p.outgrown = 0
		return cmp.Or(l.Baked, &sh.Baked{}).Layout, false
	}
	var layout sh.Layout
	if l.Probes != nil {
		layout = *l.Probes
	}
	if p.bvh.Sync(wait); len(layout.Grids) > 0 && len(layout.Reflections) > 0 {
		return layout, false
	}
	now := placing{p.scene.World.StillBounds(), cmp.Or(p.probes, defaultProbes), p.bvh.Scene().Snapshot().Replaced()}
	if l.GI == command.GICaptured {
		now.probes /= tracedPerCaptured
	}
	if p.pending == nil && p.due(now, exact) {
		result, snapshot := make(chan sh.Layout, 1), p.bvh.Scene().Snapshot()
		p.pending, p.placedFor, p.outgrown = result, now, 0
		go func() { result <- trace.Place(snapshot, now.probes) }()
	}
	if fresh = p.pending != nil && (wait || len(p.pending) > 0); fresh {
		p.placed, p.pending = <-p.pending, nil
	}
	if len(layout.Grids) == 0 {
		layout.Grids = p.placed.Grids
	}
	if len(layout.Reflections) == 0 {
		layout.Reflections = p.placed.Reflections
	}
	return layout, fresh
}

// cascades reports whether probes follow the views under a lighting.
func (p *placer) cascades(l command.Lighting) bool {
	given := l.Baked != nil || l.Probes != nil && len(l.Probes.Grids) > 0
	return l.GI == command.GITraced && !given && cmp.Or(p.probes, defaultProbes) >= fewestWithCascades
}

func (p *placer) due(now placing, exact bool) bool {
	was := p.placedFor
	off := now.bounds.Min.Sub(was.bounds.Min).Len() + now.bounds.Max.Sub(was.bounds.Max).Len()
	fits := (off <= outgrownShare*was.bounds.Size().Len() || p.kept && p.outgrown == 0) && was.bounds.Finite()
	if now == was || !exact && now.probes == was.probes && now.level == was.level && fits {
		p.outgrown = 0
		return false
	}
	p.outgrown++
	// A scene that never stands still always has edits pending, so only the first wait is for those.
	if len(p.placed.Grids) == 0 {
		return p.built()
	}
	return exact || now.level != was.level || p.outgrown > outgrownFrames
}

// built reports whether rays have something to meet, or there is nothing to wait for.
func (p *placer) built() bool { return !p.bvh.Scene().Pending() || !p.bvh.Scene().Snapshot().Empty() }

func (p *placer) busy() bool { return p.pending != nil }

// settled reports whether no first build and no new layout is on its way.
func (p *placer) settled() bool {
	scene := p.bvh.Scene()
	return !p.busy() && p.outgrown == 0 && (scene.Snapshot().Replaced() > 0 || !scene.Pending())
}

func (p *placer) fingerprint() [32]byte {
	p.bvh.Sync(true)
	return p.bvh.Scene().Snapshot().Fingerprint()
}
