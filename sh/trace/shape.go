package trace

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/x448/float16"

	"github.com/sconce3d/sconce/gpu/yield"
	"github.com/sconce3d/sconce/sh/trace/bvh"
)

// shape is what the heap has of a mesh. Each piece is made when first needed.
type shape struct {
	users           int
	tree, corners   span
	triangles       uint32 // the address of the tree's items
	indices, levels span   // for poses
	glows           map[*material]*glow
}

func (b *builder) shapeOf(m *mesh) *shape {
	s := b.shapes[m]
	if s == nil {
		s = &shape{}
		b.shapes[m] = s
	}
	return s
}

func (b *builder) dropShape(m *mesh) {
	if s := b.shapes[m]; s != nil {
		b.heap.free(&s.tree)
		b.heap.free(&s.corners)
		b.heap.free(&s.indices)
		b.heap.free(&s.levels)
		for material := range s.glows {
			b.dropGlow(m, material)
		}
		delete(b.shapes, m)
	}
}

// treeOf returns the root of a mesh's own tree, or 0 if it has no triangle that counts. The tree is
// measured from the middle of the mesh, which may be far from the mesh's origin.
func (b *builder) treeOf(m *mesh) uint32 {
	s := b.shapes[m]
	if s.tree.length > 0 {
		return s.tree.at
	}
	record := func(index int) (triangleRecord, bool) {
		c, ok := m.triangle(index)
		return triangleRecord{A: c[0].Sub(m.centre), B: c[1].Sub(m.centre), C: c[2].Sub(m.centre), Index: uint32(index)}, ok
	}
	items := make([]bvh.Item, 0, m.triangles())
	for i := range m.triangles() {
		yield.Every(i)
		if r, ok := record(i); ok {
			items = append(items, bvh.Item{Box: bvh.Around(r.A, r.B, r.C), ID: uint32(i)})
		}
	}
	tree := bvh.Build(items, triangleOptions)
	at := storeTree[facet](&b.heap, &s.tree, tree)
	s.triangles = at
	normals := m.foldedNormals([3]mgl32.Vec4{{0: 1}, {1: 1}, {2: 1}})
	for _, id := range tree.IDs {
		r, _ := record(int(id))
		write(&b.heap, at, facet{r, m.normalsOf(int(id), normals)})
		at += cellsOf[facet]()
	}
	return s.tree.at
}

// storeLook returns a part's material word and the address of its vertex attributes. The address is 0 if its colour is
// uniform and no hook reads them.
func (b *builder) storeLook(part *placed) (look, corners uint32) {
	m, paint := part.mesh, b.paintOf(part.material)
	look = paint.look | lookMirrored*bit(part.transform.det() < 0)
	if len(m.Colors) == 0 && len(paint.pictures) == 0 && part.material.Hook == 0 {
		return look, 0
	}
	s := b.shapes[m]
	if s.corners.length == 0 {
		vertices := make([]cornerRecord, len(m.Positions))
		for i := range vertices {
			vertices[i] = m.corner(i)
		}
		s.corners = b.heap.take(len(m.Indices))
		for i, vertex := range m.Indices {
			write(&b.heap, s.corners.at+uint32(i), vertices[vertex])
		}
	}
	return look, s.corners.at
}

func (m *mesh) corner(vertex int) cornerRecord {
	c := cornerRecord{Color: math.MaxUint32}
	if uvs := m.UVs[0]; len(uvs) > 0 && finite(uvs[vertex][:]...) {
		c.UV = uvs[vertex]
	}
	if uvs := m.UVs[1]; len(uvs) > 0 && finite(uvs[vertex][:]...) {
		const largestHalf = 65504
		for i, value := range uvs[vertex] {
			c.OtherUV |= uint32(float16.Fromfloat32(mgl32.Clamp(value, -largestHalf, largestHalf)).Bits()) << (16 * i)
		}
	}
	if len(m.Colors) > 0 {
		c.Color = packColor(m.Colors[vertex])
	}
	return c
}

// packColor keeps square roots, which have steps as fine as sRGB's and take one multiplication to undo.
func packColor(color mgl32.Vec4) (packed uint32) {
	for i, value := range color {
		if i < 3 {
			value = float32(math.Sqrt(float64(value)))
		}
		if value > 0 {
			packed |= uint32(min(value, 1)*255+0.5) << (8 * i)
		}
	}
	return packed
}

func unpackColor(packed uint32) (color mgl32.Vec4) {
	for i := range color {
		if color[i] = float32(packed>>(8*i)&255) / 255; i < 3 {
			color[i] *= color[i]
		}
	}
	return color
}
