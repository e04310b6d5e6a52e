package world

import "github.com/sconce3d/sconce/gpu/aabb"

// The pieces of a node come and go together, as they share their levels of detail. A hidden piece keeps only its shape.

func (o *Object) piecesOf(node int) []piece {
	return o.pieces[o.model.nodes[node].firstPart:o.model.nodes[node].endPart]
}

// show gives a node's pieces their instances. After an error some may lack them, until the node is hidden.
func (w *World) show(o *Object, node int) (err error) {
	w.settle(o)
	pieces, source := o.piecesOf(node), &o.model.source.Nodes[node]
	for i := range pieces {
		pieces[i].shown = true
		w.enrol(&pieces[i])
	}
	if len(source.Levels) > 0 {
		err = w.addLevels(source, pieces)
	}
	for i := 0; i < len(pieces) && err == nil; i++ {
		err = w.addInstances(o, &pieces[i])
	}
	return err
}

// showAgain is show for a node that an animation has revealed or changed, and so is likely to again.
func (w *World) showAgain(o *Object, node int) error {
	pieces := o.piecesOf(node)
	for i := range pieces {
		pieces[i].restless = true
	}
	if err := w.show(o, node); err != nil {
		w.hide(o, node)
		return err
	}
	for i := range pieces {
		w.reshadow(&pieces[i])
	}
	return nil
}

func (w *World) hide(o *Object, node int) {
	w.settle(o)
	pieces := o.piecesOf(node)
	for i := range pieces {
		p := &pieces[i]
		if !p.shown {
			continue
		}
		w.removeInstances(p)
		w.dropLevels(p)
		w.strike(p)
		*p = piece{part: p.part, object: p.object, drawn: p.drawn, shape: p.shape, layers: p.layers, crowd: p.crowd, box: aabb.Empty()}
	}
}
