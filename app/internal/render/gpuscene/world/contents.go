package world

import (
	"fmt"
	"image"
	"slices"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/shared"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/geometry"
)

// UpdateImages gives materials' images other pixels.
func (w *World) UpdateImages(updates *shared.Latest[image.NRGBA]) error {
	changed, err := w.materials.UpdateImages(updates)
	if len(changed) == 0 {
		return err
	}
	for _, at := range w.nodesWith(func(p *part) bool { return changed[p.material] }) {
		pieces := at.object.piecesOf(at.node)
		for i := range pieces {
			if changed[pieces[i].material] {
				w.repaint(pieces, pieces[i].source.Material)
			}
		}
	}
	return err
}

// UpdateMeshes gives meshes other contents, now and whenever they are next uploaded.
func (w *World) UpdateMeshes(updates *shared.Latest[asset.Mesh]) error {
	if w.latest.Sweep(); updates.Empty() {
		return nil
	}
	w.latest.Merge(updates)
	var changed []*mesh
	for source, contents := range updates.All() {
		if m, ok := w.meshes.Find(source); ok {
			m.contents, changed = contents, append(changed, m)
		}
	}
	// In a fixed order, so that each run lays the vertices out alike.
	slices.SortFunc(changed, func(a, b *mesh) int { return int(w.rangeOf(a.id).BaseVertex - w.rangeOf(b.id).BaseVertex) })
	regrouped := map[*mesh]bool{} // has all that changed: true for those whose instances belong in other runs
	for _, m := range changed {
		regrouped[m] = m.solid || m.coarse != geometry.Coarse(m.contents) || m.source != nil
	}
	nodes := w.nodesWith(func(p *part) bool { _, ok := regrouped[p.mesh]; return ok })
	for _, at := range nodes {
		// Levels of detail are chosen by a sphere around the meshes.
		if len(at.object.model.source.Nodes[at.node].Levels) > 0 || slices.ContainsFunc(at.object.piecesOf(at.node), func(p piece) bool { return regrouped[p.mesh] }) {
			w.hide(at.object, at.node)
		}
	}
	for _, m := range changed {
		if err := w.refill(m, regrouped[m]); err != nil {
			return fmt.Errorf("updating a mesh: %w", err)
		}
	}
	for _, at := range nodes {
		if err := w.followMeshes(at.object, at.node, regrouped); err != nil {
			return fmt.Errorf("updating a mesh: %w", err)
		}
	}
	return nil
}

func (w *World) refill(m *mesh, regrouped bool) (err error) {
	packed := geometry.Pack(m.contents)
	if err := w.instances.UpdateMesh(m.id, packed); err != nil {
		return err
	}
	if m.bounds = packed.Bounds; regrouped {
		// To find out whether it is still closed would cost more than that saves in a sun's shadows.
		m.solid, m.coarse = false, geometry.Coarse(m.contents)
	}
	if m.source != nil {
		w.deformer.RemoveSource(m.source)
		m.packed = &packed
		m.source, err = w.deformer.AddSource(m.contents, w.rangeOf(m.id))
	}
	return err
}

// followMeshes brings a node up to date with those of its meshes that have changed.
func (w *World) followMeshes(o *Object, node int, changed map[*mesh]bool) error {
	pieces := o.piecesOf(node)
	for i := range pieces {
		p := &pieces[i]
		if _, ok := changed[p.mesh]; !ok {
			continue
		}
		if p.shape != nil {
			w.dropShape(p)
			if err := w.addShape(o, &o.model.source.Nodes[node], p); err != nil {
				return err
			}
		}
		w.changeInstances(o, p, false, nil)
	}
	if !pieces[0].shown && o.poser.Visible(node) {
		if err := w.showAgain(o, node); err != nil {
			return err
		}
	}
	w.casters.locate(o)
	return nil
}

type objectNode struct {
	object *Object
	node   int
}

// nodesWith lists the nodes, in all objects, that have some kind of part.
func (w *World) nodesWith(wanted func(*part) bool) (found []objectNode) {
	nodes := map[*model][]int{}
	for _, m := range w.models.All() {
		for i := range m.parts {
			if p := &m.parts[i]; wanted(p) {
				nodes[m] = append(nodes[m], p.node)
			}
		}
	}
	for m, list := range nodes {
		nodes[m] = slices.Compact(list)
	}
	for i := 0; i < len(w.objects.Items) && len(nodes) > 0; i++ {
		if o := w.objects.Items[i]; o != nil {
			for _, node := range nodes[o.model] {
				found = append(found, objectNode{o, node})
			}
		}
	}
	return found
}
