package query

import (
	"maps"
	"weak"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/shared"
	"github.com/sconce3d/sconce/gpu/aabb"
)

// mesh is what all uses of a mesh of triangles share.
type mesh struct {
	*asset.Mesh
	replaced bool // by an update
	box      aabb.Box
	tree     tree // with no layout until it is first needed
	// For a deformed mesh's bounds: the box of the vertices that follow each joint, and that of each morph's offsets.
	joints, morphs []aabb.Box
}

// Meshes lets models share the trees of their meshes, and keeps none alive. The zero value is empty.
type Meshes struct {
	known map[weak.Pointer[asset.Mesh]]weak.Pointer[mesh]
	alive int // at the last count

	latest   shared.Latest[asset.Mesh]
	replaced uint64 // how many have been
}

// Update gives meshes other contents. It reports whether that may have left any model [Model.Stale].
func (all *Meshes) Update(updates *shared.Latest[asset.Mesh]) bool {
	before := all.replaced
	all.latest.Sweep()
	for source, contents := range updates.All() {
		all.latest.Set(source, contents)
		if m := all.known[weak.Make(source)].Value(); m != nil {
			m.replaced = true
			all.replaced++
			delete(all.known, weak.Make(source))
		}
	}
	return all.replaced != before
}

// get returns nil for a mesh that is not of triangles, or is not valid.
func (all *Meshes) get(source *asset.Mesh) *mesh {
	key := weak.Make(source)
	if m := all.known[key].Value(); m != nil {
		return m
	}
	if source = all.latest.Of(source); source.Topology != asset.Triangles || source.Validate() != nil {
		return nil
	}
	if all.known == nil {
		all.known = map[weak.Pointer[asset.Mesh]]weak.Pointer[mesh]{}
	}
	if len(all.known) > 2*all.alive {
		maps.DeleteFunc(all.known, func(_ weak.Pointer[asset.Mesh], m weak.Pointer[mesh]) bool { return m.Value() == nil })
		all.alive = len(all.known)
	}
	m := newMesh(source)
	all.known[key] = weak.Make(m)
	return m
}

func newMesh(source *asset.Mesh) *mesh {
	m := &mesh{Mesh: source, box: source.Bounds(), morphs: make([]aabb.Box, len(source.Morphs))}
	each := len(m.Influences) / len(m.Positions)
	for i, influence := range m.Influences {
		for len(m.joints) <= int(influence.Joint) {
			m.joints = append(m.joints, aabb.Empty())
		}
		if p := m.Positions[i/each]; influence.Weight > 0 {
			grow(&m.joints[influence.Joint], &aabb.Box{Min: p, Max: p})
		}
	}
	for i := range m.Morphs {
		for _, offset := range m.Morphs[i].Positions {
			grow(&m.morphs[i], &aabb.Box{Min: offset.By, Max: offset.By})
		}
	}
	return m
}

func (m *mesh) triangles() *tree {
	if m.tree.layout == nil {
		m.tree = newTree(len(m.Indices)/3, func(i int) aabb.Box { return m.boxOf(m.Positions, i) })
	}
	return &m.tree
}

func (m *mesh) boxOf(positions []mgl32.Vec3, triangle int) (box aabb.Box) {
	corners := m.Indices[3*triangle:][:3]
	a, b, c := &positions[corners[0]], &positions[corners[1]], &positions[corners[2]]
	for i := range 3 {
		box.Min[i], box.Max[i] = min(a[i], b[i], c[i]), max(a[i], b[i], c[i])
	}
	return box
}
