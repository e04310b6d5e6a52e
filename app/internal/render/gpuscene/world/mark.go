package world

// marked is a run of a piece's instances that are in more layers than the piece.
type marked struct {
	piece      *piece
	first, end int
	layers     uint32
}

// Index names an object for as long as it is in the world.
func (o *Object) Index() int { return o.index }

// Mark puts one copy of an object in more layers, until [World.Unmark]. Unless node is negative, that is
// only one of the node's copies, and the nodes below it. Shadows and probes take no notice.
func (w *World) Mark(object, modelCopy, node, nodeCopy int, layers uint32) {
	o := w.objects.Items[object]
	for i := max(node, 0); i < len(o.model.nodes); i++ {
		above := i
		for node >= 0 && above > node {
			above = o.model.source.Nodes[above].Parent
		}
		if node >= 0 && above != node {
			continue
		}
		places := o.model.placesOf(i)
		first, end := modelCopy*places, (modelCopy+1)*places
		if i == node {
			first, end = first+nodeCopy, min(first+nodeCopy+1, end)
		}
		pieces := o.piecesOf(i)
		for k := range pieces {
			w.marked = append(w.marked, marked{&pieces[k], max(first, 0), end, layers | MarkedBit})
			w.relayer(w.marked[len(w.marked)-1])
		}
	}
}

// Unmark undoes every Mark.
func (w *World) Unmark() {
	for _, m := range w.marked {
		m.layers = 0
		w.relayer(m)
	}
	clear(w.marked)
	w.marked = w.marked[:0]
}
