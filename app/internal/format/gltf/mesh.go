package gltf

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/gpu/yield"
)

// geometry holds what primitives may share.
type geometry struct {
	meshes memo[shape, *asset.Mesh]
	// Positions are kept apart from other accessors, since they are checked more strictly.
	positions, vec3 memo[int, []mgl32.Vec3]
	vec2            memo[int, []mgl32.Vec2]
	vec4            memo[int, []mgl32.Vec4]
	offsets         memo[offsetsKey, []asset.Offset]
	tangents        memo[tangentKey, *asset.Mesh]
	// jointsNeeded is how many joints a skin must have to carry each mesh.
	jointsNeeded map[*asset.Mesh]int
	// newNumbers is the table of renumber, which leaves it all zeros.
	newNumbers []uint32
}

// reference is an optional index that can be part of a map's key.
type reference struct {
	index   int
	present bool
}

func lookUp(attributes map[string]int, name string) reference {
	index, present := attributes[name]
	return reference{index, present}
}

// shape is all that decides a primitive's geometry.
type shape struct {
	mode                                                int
	indices, position, normal, tangent, uv0, uv1, color reference
	deformation                                         string // its joints, weights and targets, spelled out
}

func (p *primitive) shape() shape {
	var deformation string
	if _, skinned := p.Attributes["JOINTS_0"]; skinned || len(p.Targets) > 0 {
		deformation = fmt.Sprint(p.Attributes, p.Targets)
	}
	return shape{
		deformation: deformation,
		mode:        or(p.Mode, modeTriangles),
		indices:     reference{or(p.Indices, 0), p.Indices != nil},
		position:    lookUp(p.Attributes, "POSITION"),
		normal:      lookUp(p.Attributes, "NORMAL"),
		tangent:     lookUp(p.Attributes, "TANGENT"),
		uv0:         lookUp(p.Attributes, "TEXCOORD_0"),
		uv1:         lookUp(p.Attributes, "TEXCOORD_1"),
		color:       lookUp(p.Attributes, "COLOR_0"),
	}
}

// parts converts a mesh's primitives.
func (l *loader) parts(index int) ([]asset.Part, error) {
	return l.meshes.get(index, func() ([]asset.Part, error) {
		primitives, err := follow("meshes", l.doc.Meshes, index, func(m *mesh) ([]primitive, error) { return m.Primitives, nil })
		if err != nil {
			return nil, err
		}
		parts := make([]asset.Part, 0, len(primitives))
		for i := range primitives {
			yield.IfDue()
			part, err := l.part(&primitives[i])
			switch {
			case err != nil:
				return nil, fmt.Errorf("meshes[%d].primitives[%d]: %w", index, i, err)
			case part.Mesh == nil:
				l.warnf("meshes[%d].primitives[%d]: it has no positions, or too few to draw, and is left out", index, i)
			default:
				parts = append(parts, part)
			}
		}
		return parts[:len(parts):len(parts)], nil
	})
}

func (l *loader) part(p *primitive) (part asset.Part, err error) {
	shape := p.shape()
	part.Mesh, err = l.geometry.meshes.get(shape, func() (*asset.Mesh, error) { return l.mesh(shape, p) })
	if part.Mesh == nil {
		return part, err
	}
	if part.Material, err = l.material(p.Material); err != nil {
		return part, err
	}
	materials, along, err := l.mappings(p)
	if err != nil {
		return part, fmt.Errorf("KHR_materials_variants: %w", err)
	}
	if part.Mesh, err = l.withTangents(part.Mesh, cmp.Or(l.tangentMap(p.Material, part.Material), along)); err != nil {
		return part, err
	}
	err = l.mapVariants(&part, materials)
	return part, err
}

// copyMesh returns a shallow copy of a mesh, which will have a number of vertices. They count towards the memory
// limit, as the renderer stores each mesh separately.
func (l *loader) copyMesh(m *asset.Mesh, vertices int) (*asset.Mesh, error) {
	const vertexBytes, influenceBytes = 72, 8
	if err := cmp.Or(l.reserve(vertices, vertexBytes+influenceBytes*len(m.Influences)/len(m.Positions)), l.reserve(len(m.Indices), 4)); err != nil {
		return nil, err
	}
	to := new(*m)
	l.geometry.jointsNeeded[to] = l.geometry.jointsNeeded[m]
	return to, nil
}

// mesh returns nil for a shape that draws nothing.
func (l *loader) mesh(s shape, p *primitive) (*asset.Mesh, error) {
	if !s.position.present {
		return nil, nil
	}
	g := &l.geometry
	positions, err := sharedVectors(l, &g.positions, s.position.index, refuseNonFinite)
	if err != nil {
		return nil, fmt.Errorf("POSITION: %w", err)
	}
	m := new(asset.Mesh)
	if m.Topology, m.Indices, err = l.list(s, len(positions)); err != nil || len(m.Indices) == 0 {
		return nil, err
	}
	v := vertices{loader: l, count: len(positions), used: g.renumber(m.Indices, len(positions))}
	m.Positions = pick(&v, positions)
	m.Normals = attribute(&v, "NORMAL", s.normal, &g.vec3)
	m.UVs[0] = attribute(&v, "TEXCOORD_0", s.uv0, &g.vec2)
	m.UVs[1] = attribute(&v, "TEXCOORD_1", s.uv1, &g.vec2)
	m.Colors = v.colors(s.color)
	if m.Normals != nil { // glTF ignores tangents that come without normals
		m.Tangents = attribute(&v, "TANGENT", s.tangent, &g.vec4)
	}
	m.Influences, g.jointsNeeded[m] = v.influences(p.Attributes)
	m.Morphs = v.morphs(p.Targets, m)
	if v.err != nil {
		return nil, v.err
	}
	mendNormals(m)
	mendTangents(m)
	return m, nil
}
