// Package kept copies the poses that a game hands over, into memory that is used again.
package kept

import (
	"slices"

	"github.com/sconce3d/sconce/app/asset"
)

// Pose is a pose with a mix of its own. The zero value is at rest.
type Pose struct {
	asset.Pose
	own *asset.Mix
}

// Set copies a pose.
func (p *Pose) Set(to asset.Pose) {
	if p.Pose = to; to.Mix == nil {
		return
	}
	if p.own == nil {
		p.own = new(asset.Mix)
	}
	p.Mix = copyMix(p.own, to.Mix)
}

// Equal compares mixes by what they hold.
func (p *Pose) Equal(to *asset.Pose) bool {
	if !samePlay(&p.Play, &to.Play) || !samePlay(&p.From, &to.From) || p.Fade != to.Fade {
		return false
	}
	a, b := p.Mix, to.Mix
	if a == nil || b == nil {
		return a == b
	}
	return a.Root == b.Root && slices.Equal(a.Morphs, b.Morphs) && slices.Equal(a.Overrides, b.Overrides) &&
		slices.EqualFunc(a.Layers, b.Layers, func(a, b asset.Layer) bool {
			return a.Additive == b.Additive && a.Reference == b.Reference && slices.Equal(a.Clips, b.Clips) && slices.Equal(a.Mask, b.Mask)
		})
}

// samePlay is several times as fast as ==, which calls a function for each string.
func samePlay(a, b *asset.Play) bool {
	return a.Seconds == b.Seconds && a.Once == b.Once && len(a.Clip) == len(b.Clip) && (a.Clip == "" || a.Clip == b.Clip)
}

// Mixes holds any number of mixes until it is reset. The zero value is empty.
type Mixes struct {
	all  []*asset.Mix
	used int
}

// Reset lets the mixes be used again.
func (m *Mixes) Reset() { m.used = 0 }

// New returns an empty mix. Give it layers with [AddLayer].
func (m *Mixes) New() *asset.Mix {
	if m.used == len(m.all) {
		m.all = append(m.all, new(asset.Mix))
	}
	m.used++
	return copyMix(m.all[m.used-1], &asset.Mix{})
}

// Copy returns a copy of a mix, or nil for nil.
func (m *Mixes) Copy(mix *asset.Mix) *asset.Mix {
	if mix == nil {
		return nil
	}
	return copyMix(m.New(), mix)
}

func copyMix(to, from *asset.Mix) *asset.Mix {
	*to = asset.Mix{Layers: to.Layers[:0], Morphs: append(to.Morphs[:0], from.Morphs...), Overrides: append(to.Overrides[:0], from.Overrides...), Root: from.Root}
	for i := range from.Layers {
		AddLayer(to, &from.Layers[i])
	}
	return to
}

// AddLayer appends a copy of a layer, in the slices of the last one that had its place, and returns it.
func AddLayer(mix *asset.Mix, layer *asset.Layer) *asset.Layer {
	mix.Layers = slices.Grow(mix.Layers, 1)[:len(mix.Layers)+1]
	added := &mix.Layers[len(mix.Layers)-1]
	added.Clips, added.Mask = append(added.Clips[:0], layer.Clips...), append(added.Mask[:0], layer.Mask...)
	added.Additive, added.Reference = layer.Additive, layer.Reference
	return added
}
