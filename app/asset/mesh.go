package asset

import "github.com/go-gl/mathgl/mgl32"

// Topology says what a mesh's indices form.
type Topology uint8

// The topologies. A triangle's front is where its corners run anticlockwise.
const (
	Triangles Topology = iota
	Lines
	Points
)

// Mesh is indexed geometry. Each attribute but Positions is either nil or as long as Positions.
type Mesh struct {
	Topology  Topology
	Indices   []uint32
	Positions []mgl32.Vec3
	// Normals have unit length. Without them triangles are shaded flat, and lines and points are unlit.
	Normals []mgl32.Vec3
	// Tangents point along +U, with the handedness, 1 or -1, last. Without them a normal map's
	// directions are worked out from its UVs.
	Tangents []mgl32.Vec4
	// UVs are two sets of texture coordinates, whose origin is an image's top left corner.
	UVs [2][]mgl32.Vec2
	// Colors multiply the material's base colour and alpha.
	Colors []mgl32.Vec4
}
