package session

import "github.com/sconce3d/sconce/app/internal/format/script"

// patch is a thing that has been read again by itself.
type patch struct {
	revision int
	ref      Ref
	thing    *script.Thing
}

// patched shows the edits of a drag by reading only their table, if they are all in one thing's. The whole file is read afterwards.
func (s *Session) patched() bool {
	l, r := &s.live, s.Current()
	if l.confined != s.Doc.Revision() || r != l.asked.described || l.last.Err != nil || l.shown.revision != l.asked.revision {
		return false
	}
	if l.patch.revision == l.confined {
		return true
	}
	_, playing := s.Thing(r)
	thing := l.editing.Reread(r.Table, string(s.Scene.Source(s.Scene.Find(r.Path()...))))
	if playing == nil || thing == nil || l.built.Rewrite(playing, thing) != nil {
		return false
	}
	l.patch = patch{l.confined, r, thing}
	return true
}
