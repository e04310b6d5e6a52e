package query

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/gpu/aabb"
)

// deformed is a mesh in one pose. Its box comes from the joints alone; the vertices follow when a search reaches that.
type deformed struct {
	*mesh
	node int
	skin *asset.Skin // nil if it is only morphed

	weights  []float32
	joints   []affine
	mirrored bool
	box      aabb.Box

	current   bool // are the rest
	positions []mgl32.Vec3
	tree      tree
}

func (d *deformed) follow(poser *asset.Poser) {
	d.weights, d.current = poser.Weights(d.node), false
	d.weights = d.weights[:min(len(d.weights), len(d.morphs))]
	var reach aabb.Box // of the morphs
	for i, weight := range d.weights {
		low, high := d.morphs[i].Min.Mul(weight), d.morphs[i].Max.Mul(weight)
		if weight < 0 {
			low, high = high, low
		}
		reach = aabb.Box{Min: reach.Min.Add(low), Max: reach.Max.Add(high)}
	}
	morphed := func(box aabb.Box) aabb.Box { return aabb.Box{Min: box.Min.Add(reach.Min), Max: box.Max.Add(reach.Max)} }
	if d.box = identity.boxAround(morphed(d.mesh.box)); d.skin == nil {
		return
	}
	d.box, d.joints = aabb.Empty(), d.joints[:0]
	handedness := 0
	for i, joint := range d.skin.Joints {
		modelFromJoint := affineOf(poser.ModelFromNode(joint.Node))
		m := modelFromJoint.mul(widened(joint.JointFromMesh))
		if d.joints = append(d.joints, m); m.det() < 0 {
			handedness--
		} else if m.det() > 0 {
			handedness++
		}
		if i < len(d.mesh.joints) && d.mesh.joints[i].Finite() {
			box := m.boxAround(morphed(d.mesh.joints[i]))
			if !box.Finite() { // the renderer shows nothing either
				d.box = box
				return
			}
			grow(&d.box, &box)
		}
	}
	d.mirrored = handedness < 0
}

func (d *deformed) triangles() *tree {
	if d.current {
		return &d.tree
	}
	d.current, d.positions = true, append(d.positions[:0], d.Positions...)
	for i, weight := range d.weights {
		for k := 0; k < len(d.Morphs[i].Positions) && weight != 0; k++ {
			offset := &d.Morphs[i].Positions[k]
			d.positions[offset.Vertex] = d.positions[offset.Vertex].Add(offset.By.Mul(weight))
		}
	}
	if d.skin != nil {
		d.skinPositions()
	}
	if d.tree.layout == nil {
		rest := d.mesh.triangles()
		rest.updateLayout() // so that one build serves every pose
		d.tree = rest.clone()
		d.tree.builtArea = farthest * farthest // in the mesh's units, its area says nothing of a skin's
	}
	d.tree.refit(func(i int) aabb.Box { return d.boxOf(d.positions, i) })
	d.tree.builtArea = min(d.tree.builtArea, d.tree.area)
	return &d.tree
}

func (d *deformed) skinPositions() {
	each := len(d.Influences) / len(d.positions)
	for i, position := range d.positions {
		var sum vec
		var total float64
		for _, influence := range d.Influences[i*each:][:each] {
			if weight := float64(influence.Weight); weight > 0 {
				sum, total = sum.add(d.joints[influence.Joint].point(vecOf(position)).times(weight)), total+weight
			}
		}
		d.positions[i] = sum.times(1 / total).narrow()
	}
}
