package gltf

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
)

func sharedVectors[V vector](l *loader, made *memo[int, []V], index int, policy nonFinite) ([]V, error) {
	return made.get(index, func() ([]V, error) { return vectors[V](l, index, policy) })
}

// vertices reads the attributes of one primitive, and keeps the first error.
type vertices struct {
	loader *loader
	count  int      // in each accessor
	used   []uint32 // those that the mesh keeps, in its order; nil for all
	err    error
}

func attribute[V vector](v *vertices, name string, accessor reference, made *memo[int, []V]) []V {
	if !accessor.present || v.err != nil {
		return nil
	}
	values, err := sharedVectors(v.loader, made, accessor.index, zeroNonFinite)
	if err == nil {
		err = v.checkLength(accessor.index, len(values))
	}
	if err != nil {
		v.err = fmt.Errorf("%s: %w", name, err)
		return nil
	}
	return pick(v, values)
}

func (v *vertices) checkCount(accessor int) error {
	return v.checkLength(accessor, v.loader.doc.Accessors[accessor].Count)
}

// checkLength takes the number of elements that were read, which a Draco stream may have changed.
func (v *vertices) checkLength(accessor, count int) error {
	if count != v.count {
		return fmt.Errorf("accessors[%d] has %d elements, but POSITION has %d", accessor, count, v.count)
	}
	return nil
}

// pick returns the values of the used vertices. They are charged even when they are not copied,
// since the renderer stores each mesh's apart.
func pick[V vector](v *vertices, values []V) []V {
	var zero V
	if v.err = v.loader.reserve(cmp.Or(len(v.used), v.count), 4*len(zero)); v.err != nil {
		return nil
	}
	if v.used == nil {
		return values
	}
	picked := make([]V, len(v.used))
	for i, vertex := range v.used {
		picked[i] = values[vertex]
	}
	return picked
}

// colors reads COLOR_0, which may come with or without alpha.
func (v *vertices) colors(accessor reference) []mgl32.Vec4 {
	g, accessors, i := &v.loader.geometry, v.loader.doc.Accessors, accessor.index
	if i < 0 || i >= len(accessors) || accessors[i].Type != "VEC3" {
		return attribute(v, "COLOR_0", accessor, &g.vec4)
	}
	rgb := attribute(v, "COLOR_0", accessor, &g.vec3)
	if rgb == nil {
		return nil
	}
	rgba := make([]mgl32.Vec4, len(rgb))
	for i, color := range rgb {
		rgba[i] = color.Vec4(1)
	}
	return rgba
}

// renumber makes indices count only the vertices that they use, and returns those vertices' old
// numbers. If all are used it changes nothing and returns nil. Its time does not depend on count.
func (g *geometry) renumber(indices []uint32, count int) (used []uint32) {
	if len(g.newNumbers) < count {
		g.newNumbers = make([]uint32, count)
	}
	used = make([]uint32, 0, min(count, len(indices)))
	for _, vertex := range indices {
		if g.newNumbers[vertex] == 0 {
			used = append(used, vertex)
			g.newNumbers[vertex] = uint32(len(used)) // counted from 1
		}
	}
	if len(used) == count {
		clear(g.newNumbers[:count])
		return nil
	}
	for i, vertex := range indices {
		indices[i] = g.newNumbers[vertex] - 1
	}
	for _, vertex := range used {
		g.newNumbers[vertex] = 0
	}
	return used
}
