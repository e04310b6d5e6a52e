package session

import (
	"maps"
	"slices"
	"strconv"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/format/schema"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/app/scene"
)

// Content returns the scene that is shown, which is the last good one. It is another after each change.
func (s *Session) Content() *script.Scene { return s.live.shown.Scene }

// Instance returns that as it plays.
func (s *Session) Instance() *scene.Instance { return s.live.instance }

// Loaded reports whether the file has been read once, well or not.
func (s *Session) Loaded() bool { return s.live.last.Field != nil }

// Described returns the table that was selected at the last reading, and its keys. Those have no kind if a fault came before them.
func (s *Session) Described() (Ref, *schema.Field) { return s.live.last.described, s.live.last.Field }

// Peer is a selected table other than the last, and its keys.
type Peer struct {
	Ref
	Field *schema.Field
}

// Peers returns those of the last reading.
func (s *Session) Peers() []Peer { return s.live.last.peers }

// Fault returns why the scene does not load, and the table at fault if there is one.
func (s *Session) Fault() (Ref, error) {
	r := s.live.last
	if r.Err == nil || r.ErrAt == 0 || s.Scene.Err() != nil {
		return Ref{}, r.Err
	}
	if r.faulty == nil {
		r.faulty = new(RefOf(s.Scene.Around(r.ErrAt).Path()))
	}
	return *r.faulty, r.Err
}

// Broken returns the faults of the effects whose last good versions are running.
func (s *Session) Broken(t *engine.Tick) []error {
	return slices.Concat(s.live.last.Broken, t.Stats().ShaderErrors)
}

// Warnings returns those of the last reading.
func (s *Session) Warnings() []string { return s.live.last.warnings }

// Names returns those of the scene's layers or things.
func (s *Session) Names(of schema.Names) []string {
	if s.Entries(); of == schema.Things {
		return slices.Sorted(maps.Keys(s.entries.things))
	} else if of == schema.Layers {
		return s.live.last.Layers
	}
	return nil
}

// Thing returns the thing that a table made, and its handle in the playing scene. Both are nil while the scene that
// is shown lags behind the file's list.
func (s *Session) Thing(r Ref) (*script.Thing, *scene.Thing) {
	firsts := s.live.firsts[r.Table]
	index, err := strconv.Atoi(r.Key)
	if err != nil || index >= len(firsts) || len(firsts) != len(s.Scene.Find(r.Table).Children()) {
		return nil, nil
	}
	if r == s.live.patch.ref {
		return s.live.patch.thing, s.live.things[firsts[index]]
	}
	return s.live.shown.Scene.Things[firsts[index]], s.live.things[firsts[index]]
}

// Hit returns the table that has made what a ray has hit, or the zero Ref.
func (s *Session) Hit(hit engine.Hit) Ref {
	i := slices.Index(s.live.things, s.live.world.Thing(hit))
	if i < 0 {
		return Ref{}
	}
	origin := s.live.shown.Origins[i]
	return Ref{origin.List, strconv.Itoa(origin.Index)}
}
