package session

import (
	"math"
	"path"
	"slices"
	"strings"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/cli/stage"
	"github.com/sconce3d/sconce/app/internal/format/localfile"
	"github.com/sconce3d/sconce/app/internal/format/scenefile"
	"github.com/sconce3d/sconce/app/internal/format/schema"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/app/scene"
)

// live is the scene on the engine. Each edit has the file read again in the background, with all that it names
// remembered, and the engine is given only what differs.
type live struct {
	engine   *engine.Engine
	world    *scene.World
	built    *script.Built[*scene.Thing]
	instance *scene.Instance
	editing  *scenefile.Editing

	asked   request       // the last one
	askedAt float64       // in the ticks' time
	busy    chan *reading // nil unless one is under way. It gives nil if a look at the disk has found nothing.
	last    *reading
	shown   *reading // the last good one
	things  []*scene.Thing
	firsts  map[string][]int // for each item of each list, an index into those

	// held says that a gizmo is moving things directly, so the file need not be read to show that.
	held, stale bool
	// confined is the last revision up to which all edits since the last reading were in the selected table. A patch
	// can show those.
	confined int
	patch    patch
	// repairing is the revision whose refused and missing keys are to be mended.
	repairing int
}

type request struct {
	revision  int
	described Ref
	selects   int
}

type reading struct {
	request
	*scenefile.Edited
	peers []Peer
	// guides is as [Session.GuideLayer].
	guides   engine.Layers
	warnings []string
	stamps   map[string]localfile.Stamp
	afresh   bool
	faulty   *Ref // once it has been looked for
}

func newLive(e *engine.Engine) live {
	l := live{engine: e, world: scene.NewWorld(e), editing: &scenefile.Editing{}, stale: true, repairing: -1, last: &reading{Edited: &scenefile.Edited{}}}
	l.built = &script.Built[*scene.Thing]{Content: &script.Scene{}}
	loaded := l.world.Load(l.built, "the scene")
	_ = loaded.Wait() // there is nothing in it to fail
	l.instance = loaded.Place(asset.Transform{})
	l.instance.Paused, l.shown = true, &reading{Edited: &scenefile.Edited{Scene: &script.Scene{}}, guides: lastLayer}
	return l
}

const (
	lookSeconds = 0.5
	// CompileSeconds is the least time between two compiles of a graph whose value is being dragged.
	CompileSeconds = 0.35
)

// Follow brings the scene on the engine up to date with the document, or starts to. Call it in each tick, before Play.
func (s *Session) Follow(t *engine.Tick) {
	l := &s.live
	if len(l.busy) > 0 {
		s.receive()
	}
	current := s.Current() // which may change the count of selects
	wanted, since := request{s.Doc.Revision(), current, s.selects}, t.Time-l.askedAt
	compiles := s.Graph != nil && s.Graph.Revision > l.asked.revision
	switch l.held = l.held && s.Dragging; {
	case l.busy != nil || l.held || s.Dragging && (compiles && since < CompileSeconds || wanted != l.asked && s.patched()):
		return
	case wanted != l.asked || l.stale:
		s.read(wanted, t.Time, false)
	case since > lookSeconds && !s.Dragging:
		s.read(wanted, t.Time, true)
	}
	if l.busy != nil && l.engine.Simulated() {
		s.receive()
	}
}

// read starts to read the scene in the background. With look, it does so only if a file that is not open has changed
// on disk.
func (s *Session) read(asked request, now float64, look bool) {
	l := &s.live
	files, name, store, editing, stamps := s.Doc.Snapshot(), s.Scene.Name, s.Store, l.editing, l.last.stamps
	r, done, doc := &reading{request: asked, stamps: map[string]localfile.Stamp{}, afresh: l.stale || look}, make(chan *reading, 1), s.Doc.Names()
	l.asked, l.askedAt, l.busy, l.stale, l.confined = asked, now, done, false, asked.revision
	selection := s.Selection()
	go func() {
		changed := false
		for file, was := range stamps {
			if r.stamps[file] = was; look && !slices.Contains(doc, file) && localfile.StampOf(store, file) != was {
				if changed = true; !slices.Contains([]string{".toml", ".wgsl"}, strings.ToLower(path.Ext(file))) {
					editing.Forget()
				}
				delete(r.stamps, file)
			}
		}
		if look && !changed {
			done <- nil
			return
		}
		var others [][]string
		for _, other := range selection[:max(len(selection)-1, 0)] {
			others = append(others, other.Path())
		}
		r.Edited = editing.Load(files, name, scenefile.Config{
			Warn: func(warning string) { r.warnings = append(r.warnings, warning) },
			Asked: func(file string) {
				if _, known := r.stamps[file]; !known {
					r.stamps[file] = localfile.StampOf(store, file)
				}
			},
		}, asked.described.Path(), others...)
		for i, field := range r.Others {
			r.peers = append(r.peers, Peer{selection[i], field})
		}
		if r.Scene != nil {
			r.guides = reserveGuides(r.Edited)
		}
		if r.Scene != nil && r.Scene.Sky == nil {
			r.Scene.Sky = stage.DefaultSky(r.Scene)
		}
		done <- r
	}()
}

func (s *Session) receive() {
	l := &s.live
	r := <-l.busy
	if l.busy = nil; r == nil || s.repair(r) {
		return
	}
	if r.Field.Kind == schema.Unknown && r.described == l.last.described && l.last.Field != nil {
		r.Field = l.last.Field
	}
	if l.last = r; r.Err != nil || !r.afresh && r.revision == l.shown.revision {
		return
	}
	if r.Err = l.built.Replace(r.Scene); r.Err != nil {
		return
	}
	l.patch = patch{}
	l.shown, l.things, l.firsts = r, slices.AppendSeq(l.things[:0], l.instance.Things()), map[string][]int{}
	for i, origin := range r.Origins {
		if i == 0 || origin != r.Origins[i-1] {
			l.firsts[origin.List] = append(l.firsts[origin.List], i)
		}
	}
}

// Play fills a tick with the scene, as a view sees it, and moves the clock on.
func (s *Session) Play(t *engine.Tick, views ...engine.View) error {
	if s.Playing {
		s.Time = math.Mod(s.Time+float64(t.Delta), s.Length())
	}
	s.live.instance.Time, t.ShaderTime = s.moment(), s.Time
	return s.live.world.Play(t, views...)
}
