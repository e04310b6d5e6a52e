package inspector

import (
	"slices"

	"github.com/sconce3d/sconce/app/internal/edit/session"
	"github.com/sconce3d/sconce/app/internal/edit/tomledit"
	"github.com/sconce3d/sconce/app/internal/format/schema"
)

// each calls do for a key, and for the same key of each other selected table that has it.
func (f *form) each(k key, do func(key)) {
	keys := []key{k}
	for _, peer := range f.peers { // all are found before any edit changes what they have
		if twin, has := f.twin(k, peer); has {
			keys = append(keys, twin)
		}
	}
	for _, k := range keys {
		do(k)
	}
}

func (f *form) twin(k key, peer session.Peer) (_ key, has bool) {
	own := session.RefOf(k.at)
	rest, alike := k.at[len(own.Path()):], peer.Table == own.Table
	switch {
	case len(rest) == 0 || slices.Contains(rest, "keyframes") || !f.fits(peer.Path(), rest):
		return key{}, false
	case !alike && (!own.Thing() || !peer.Thing() || rest[0] == "type" || rest[0] == "file"): // the same word, with another meaning
		return key{}, false
	}
	twin := key{at: peer.Path().To(rest...), Field: peer.Field.Find(rest...), within: peer.Field.Find(rest.Parent()...)}
	if k.owner != nil {
		twin.owner = peer.Path().To(k.owner[len(own.Path()):]...)
	}
	if k.Field == nil { // it is one of a table of any keys
		return twin, twin.within != nil && twin.within.Kind == schema.Free
	}
	return twin, twin.Field != nil && twin.Refusal == "" && (twin.Kind == k.Kind || k.Expands == "-" && twin.Expands == "-") && !f.rivalled(twin)
}

// fits reports whether a table can take a value at the end of a path: no name stands for a table on the way.
func (f *form) fits(table, rest tomledit.Path) bool {
	n := f.file.Find(table...)
	if n == nil {
		return false
	}
	for _, step := range rest.Parent() {
		if n = n.Find(step); n != nil && n.Kind() != tomledit.Table && n.Kind() != tomledit.List {
			return false
		}
	}
	return true
}

// setEach sets or removes a key, as it is, in all that have it.
func (f *form) setEach(k key, value tomledit.Value) { f.each(k, func(k key) { f.set(k.at, value) }) }

// changeEach is [form.change] for all that have the key, and take the value.
func (f *form) changeEach(k key, value tomledit.Value) {
	word := unquoted(value)
	f.each(k, func(twin key) {
		if twin.Field == k.Field || word == "" || twin.Kind != schema.Choice || slices.Contains(twin.Choices, word) {
			f.change(twin, value)
		}
	})
}

// changeNumber sets one of the numbers that a key shows, and leaves each table its others.
func (f *form) changeNumber(k key, index int, x float64) {
	single := f.size(k) == 1
	f.each(k, func(twin key) {
		now := f.now(twin)
		switch {
		case single && (twin.Even || twin.Sizable || twin.Size == 1):
			now = now[:1]
		case !single && len(now) == 1 && twin.Even:
			now = slices.Repeat(now, twin.Size)
		case single:
			return
		}
		if index < len(now) {
			now[index] = twin.clamped(x)
			f.change(twin, tomledit.Numbers(now...))
		}
	})
}

func (k key) clamped(x float64) float64 {
	if k.Soft || k.Low >= k.High {
		return x
	}
	return min(max(x, k.Low), k.High)
}
