package material

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/decalfx"
)

// maxEffects is how many listeners a material's uniform can name.
const maxEffects = limits.MaterialEffects

// Working returns an effect if it compiles. If not, it says why, and returns a stand-in or nil.
type Working func(*decalfx.Effect) (*decalfx.Effect, error)

// Listener is an effect of a material in the store.
type Listener struct {
	// Its Effect is nil in a gap of the list, and if there is a Fault and no stand-in.
	decalfx.Listener
	Fault error
}

// Listeners returns the effects of all materials, each at the index by which shaders name it.
func (s *Store) Listeners() []Listener { return s.listeners.Items }

// ListenerOf returns the index among [Store.Listeners] of one of a material's effects, if the store has the material.
func (s *Store) ListenerOf(m *asset.Material, effect int) (index int, found bool) {
	id, found := s.ids.Find(m)
	if !found {
		return 0, false
	}
	return s.bound.Items[id].listeners[effect], true
}

// Shaping says how a material's effects change its shape.
type Shaping struct {
	// Moves and Cuts are the layers whose projectors displace it, and open holes in it.
	Moves, Cuts decalfx.Layers
	// Margin is how far a vertex can move.
	Margin float32
}

// Shaping describes a material's effects.
func (s *Store) Shaping(id ID) Shaping { return s.bound.Items[id].shaping }

// HasListener reports whether a material has any of some listeners, whose indices are in order.
func (s *Store) HasListener(id ID, sorted []int) bool {
	return slices.ContainsFunc(s.bound.Items[id].listeners, func(index int) bool {
		_, found := slices.BinarySearch(sorted, index)
		return found
	})
}

// listen takes up a material's effects, and names them in its uniform.
func (s *Store) listen(m *asset.Material, b *bound, values *uniform) (err error) {
	if len(m.Effects) > maxEffects {
		return fmt.Errorf("it has %d effects, more than the limit of %d", len(m.Effects), maxEffects)
	}
	if err := CheckEffects(m); err != nil {
		return err
	}
	var effects effectList
	for i, source := range m.Effects {
		l := Listener{Listener: source}
		l.Effect, l.Fault = s.working(source.Effect)
		b.listeners = append(b.listeners, s.listeners.Add(l))
		if effects[i], values.Listeners[i/4][i%4] = l.Effect, uint32(b.listeners[i]); l.Effect != nil {
			b.add(&l.Listener)
		}
	}
	if effects != (effectList{}) {
		if b.program, err = s.programs.acquire(effects); err == nil {
			b.variant |= hooked | b.program.number<<programShift
		}
	}
	return err
}

// setsAlpha matches every hook that can lower alpha. A needless match costs only a draw.
var setsAlpha = regexp.MustCompile(`\.\s*alpha\b|DecalSurface\s*\(`)

func (b *bound) add(l *decalfx.Listener) {
	var heard decalfx.Layers
	if !l.Everywhere {
		heard = 1 << l.Layer
	}
	if l.Effect.Has(decalfx.VertexHook) {
		b.variant |= moved
		b.shaping.Moves |= heard
		b.shaping.Margin += l.Margin()
	}
	if l.Effect.Has(decalfx.Discards) {
		b.variant |= cut
		b.shaping.Cuts |= heard
	}
	if l.Effect.Has(decalfx.SurfaceHook) {
		if b.variant |= extended; setsAlpha.MatchString(l.Effect.Text()) {
			b.variant |= fading
		}
	}
}
