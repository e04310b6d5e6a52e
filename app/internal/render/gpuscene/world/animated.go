package world

import (
	"slices"

	"github.com/sconce3d/sconce/app/asset"
)

// An object draws an animated material with its poser's copy, so each object shows its own moment.

// findAnimatedMaterials notes the nodes that draw each.
func (m *model) findAnimatedMaterials() {
	for i := range m.parts {
		p := &m.parts[i]
		source := p.source.Material
		if m.atRest.Material(source) == source {
			continue
		}
		if m.animated == nil {
			m.animated = map[*asset.Material][]int{}
		}
		if nodes := m.animated[source]; len(nodes) == 0 || nodes[len(nodes)-1] != p.node {
			m.animated[source] = append(nodes, p.node)
		}
	}
}

// ownParts gives an object parts of its own, if it has animated materials.
func (w *World) ownParts(o *Object) error {
	m := o.model
	if o.parts = m.parts; m.animated == nil {
		return nil
	}
	o.parts = slices.Clone(m.parts)
	for i := range o.parts {
		p := &o.parts[i]
		if m.animated[p.source.Material] == nil {
			continue
		}
		own := o.poser.Material(p.source.Material)
		id, err := w.materials.Acquire(own)
		if err != nil {
			return err
		}
		o.materials, p.source.Material, p.material = append(o.materials, own), own, id
		p.style = w.styleOf(p)
	}
	for node := range m.nodes {
		o.seatRiders(node)
	}
	return nil
}

func (o *Object) seatRiders(node int) {
	if len(o.model.source.Nodes[node].Levels) > 0 {
		seatRiders(o.parts[o.model.nodes[node].firstPart:o.model.nodes[node].endPart])
	}
}

// rewrite follows a change in one of the model's materials. A node that now needs another pipeline, as when
// it starts to glow, is hidden and added to the list of those to show.
func (w *World) rewrite(o *Object, source *asset.Material, s *stale) error {
	own, written := o.poser.Material(source), false
	o.revision++
	for _, node := range o.model.animated[source] {
		pieces, restyled := o.piecesOf(node), false
		for i := range pieces {
			p := &pieces[i]
			if p.source.Material != own {
				continue
			}
			if !written {
				if err := w.materials.Rewrite(p.material, own); err != nil {
					return err
				}
			}
			if style := w.styleOf(p.part); style != p.style {
				w.hide(o, node)
				p.style, restyled = style, true
			}
			p.revision, written = o.revision, true
		}
		if restyled {
			o.seatRiders(node)
			s.shown = append(s.shown, node)
		} else {
			w.repaint(pieces, own)
		}
	}
	return nil
}

// repaint tells shadows and the follower of a node whose material has other factors.
func (w *World) repaint(pieces []piece, m *asset.Material) {
	letsLightThrough := m.AlphaMode != asset.Opaque || m.Transmission > 0 || len(m.Effects) > 0
	for i := range pieces {
		p := &pieces[i]
		// Any piece may carry the coarser level that has the material.
		if p.shown && letsLightThrough {
			w.reshadow(p)
		}
		if p.shown && p.source.Material == m {
			p.restless = true
			w.tell(p)
		}
	}
}
