// Package flatten makes one node of a hierarchy. A level of detail belongs to one node, and files give
// whole hierarchies as levels.
package flatten

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/limits"
)

// Nodes returns a root node that draws what a model does at rest, if its roots are placed by a matrix.
// Rigid meshes that stand elsewhere are copied, with their vertices moved; it says how many those are.
// The copies are added to the model's variants. An error says why one node cannot do that.
func Nodes(model *asset.Model, wholeFromRoots mgl32.Mat4) (whole asset.Node, copied int, err error) {
	whole = asset.Node{Parent: asset.NoParent, Transform: asset.At(0, 0, 0)}
	poser := asset.NewPoser(model)
	for i, place := range model.WorldFromNodes(wholeFromRoots, asset.Pose{}) {
		node := &model.Nodes[i]
		if len(node.Parts) == 0 || !poser.Visible(i) {
			continue
		}
		if whole.Parts == nil {
			whole.Skin, whole.Weights, whole.Copies = node.Skin, node.Weights, node.Copies
		}
		stays := isIdentity(place) || node.Skins(node.Parts[0].Mesh)
		switch {
		case node.Levels != nil:
			return whole, 0, errors.New("a node in it has levels of its own")
		case !SameSkin(node.Skin, whole.Skin):
			return whole, 0, errors.New("its meshes do not share one skin")
		case whole.Parts != nil && (node.Weights != nil || whole.Weights != nil || node.Copies != nil || whole.Copies != nil):
			return whole, 0, errors.New("it has several meshes, of which one is morphed or instanced")
		case !stays && (node.Weights != nil || node.Copies != nil || node.Skin != nil):
			return whole, 0, errors.New("a mesh that deforms or is instanced has a transform of its own")
		}
		for _, part := range node.Parts {
			if !stays {
				if copied += len(part.Mesh.Positions) + len(part.Mesh.Indices)/3; copied > limits.LevelVertices {
					return whole, 0, fmt.Errorf("its meshes have more than the limit of %d vertices and triangles", limits.LevelVertices)
				}
				source := part
				part.Mesh = moved(part.Mesh, place)
				for _, variant := range model.Variants {
					if material := variant.Materials[source]; material != nil {
						variant.Materials[part] = material
					}
				}
			}
			whole.Parts = append(whole.Parts, part)
		}
	}
	return whole, copied, nil
}

// SameSkin reports whether two skins, either of which may be nil, move a mesh alike.
func SameSkin(a, b *asset.Skin) bool {
	return a == b || a != nil && b != nil && slices.Equal(a.Joints, b.Joints)
}

func isIdentity(m mgl32.Mat4) bool {
	const rounding = 1e-6
	return m.ApproxFuncEqual(mgl32.Ident4(), func(a, b float32) bool { return mgl32.Abs(a-b) <= rounding })
}

func moved(source *asset.Mesh, by mgl32.Mat4) *asset.Mesh {
	linear, handedness := by.Mat3(), float32(1)
	mesh := *source
	mesh.Influences, mesh.Morphs = nil, nil
	if linear.Det() < 0 {
		handedness, mesh.Indices = -1, slices.Clone(source.Indices)
		slices.Reverse(mesh.Indices)
	}
	// Unlike the inverse, cofactors also serve a mesh that is flattened.
	x, y, z := linear.Cols()
	forNormals := mgl32.Mat3FromCols(y.Cross(z), z.Cross(x), x.Cross(y)).Mul(handedness)
	mesh.Positions = mapped(source.Positions, func(p mgl32.Vec3) mgl32.Vec3 { return by.Mul4x1(p.Vec4(1)).Vec3() })
	mesh.Normals = mapped(source.Normals, func(n mgl32.Vec3) mgl32.Vec3 { return turned(forNormals, n) })
	mesh.Tangents = mapped(source.Tangents, func(t mgl32.Vec4) mgl32.Vec4 { return turned(linear, t.Vec3()).Vec4(t[3] * handedness) })
	return &mesh
}

func turned(by mgl32.Mat3, direction mgl32.Vec3) mgl32.Vec3 {
	if after := by.Mul3x1(direction); after.Len() > 0 {
		return after.Normalize()
	}
	return direction
}

func mapped[T any](values []T, change func(T) T) []T {
	values = slices.Clone(values)
	for i, value := range values {
		values[i] = change(value)
	}
	return values
}
