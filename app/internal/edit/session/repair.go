package session

import (
	"cmp"
	"slices"

	"github.com/sconce3d/sconce/app/internal/edit/tomledit"
	"github.com/sconce3d/sconce/app/internal/format/schema"
)

// Repair has the last edit take away the keys that it leaves no meaning for, and add those that it calls for.
func (s *Session) Repair() {
	if s.live.last.Err == nil { // or the fault is not this edit's
		s.live.repairing = s.Doc.Revision()
	}
}

func (s *Session) repair(r *reading) bool {
	if r.Err == nil || r.revision != s.live.repairing || r.revision != s.Doc.Revision() {
		return false
	}
	at, selected := s.Scene.Around(r.ErrAt).Path(), append(slices.Clip(r.peers), Peer{r.described, r.Field})
	i := slices.IndexFunc(selected, func(p Peer) bool { return p.Ref == RefOf(at) })
	if i < 0 {
		return false
	}
	root := selected[i].Path()
	// The fault may lie within what is refused.
	for ; len(at) >= len(root) && r.revision == s.Doc.Revision(); at = at.Parent() {
		field := selected[i].Field.Find(at[len(root):]...)
		if field != nil && field.Refusal != "" {
			s.Set(s.Scene, at, "")
		}
		for _, inner := range cmp.Or(field, &schema.Field{}).Fields {
			if key := at.To(inner.Key); inner.Required && inner.Default != nil && s.Scene.Find(key...) == nil {
				s.Set(s.Scene, key, tomledit.Numbers(inner.Default...))
			}
		}
	}
	s.Doc.Amend()
	s.Repair()
	return r.revision != s.Doc.Revision()
}
