package cluster

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/cluster/internal/grid"
)

// Kind is what an element stands for. A shader asks a cell for the elements of one kind.
type Kind uint8

// The kinds. In WGSL they are CLUSTER_POINT_LIGHT, CLUSTER_SPOT_LIGHT and so on.
const (
	PointLight Kind = iota
	SpotLight
	ReflectionProbe
	ProbeGrid
)

// String returns the kind in lower-case words.
func (k Kind) String() string {
	if k > ProbeGrid {
		return fmt.Sprintf("kind %d", uint8(k))
	}
	return [...]string{"point light", "spot light", "reflection probe", "probe grid"}[k]
}

// Element is the part of the world that a light or a probe affects. The zero Element is absent: it
// holds an index and is in no cell. Arguments that describe no volume, such as a NaN, an infinite
// position or a radius of zero, give the zero Element.
type Element struct {
	centre   mgl32.Vec3
	radius   float32    // of a light; a box's bounding radius
	axisX    mgl32.Vec3 // or a light's unit direction
	tag      uint32     // the kind plus one, so that zero is absent
	axisY    mgl32.Vec3
	cosAngle float32
	axisZ    mgl32.Vec3
	sinAngle float32
}

// Point returns a [PointLight]: a sphere. The radius may be +Inf.
func Point(position mgl32.Vec3, radius float32) Element {
	if !(withinHorizon(position) && radius > 0) {
		return Element{}
	}
	return Element{centre: position, radius: min(radius, grid.Unbounded), axisX: mgl32.Vec3{0, 0, -1}, tag: uint32(PointLight) + 1, cosAngle: -1}
}

// Spot returns a [SpotLight]: the part of a sphere within an angle of a direction, which need not be
// of unit length. The angle is from the axis to the rim, up to π. The radius may be +Inf.
func Spot(position, direction mgl32.Vec3, radius, outerCone float32) Element {
	length, angle := widen(direction).Len(), float64(outerCone)
	if !(withinHorizon(position) && radius > 0 && angle >= 0 && length > 0 && length <= math.MaxFloat64) {
		return Element{}
	}
	e := Element{centre: position, radius: min(radius, grid.Unbounded), tag: uint32(SpotLight) + 1}
	for i, x := range direction {
		e.axisX[i] = float32(float64(x) / length)
	}
	sin, cos := math.Sincos(min(angle, math.Pi))
	e.sinAngle, e.cosAngle = float32(sin), float32(cos)
	return e
}

// Box returns a [ReflectionProbe] or a [ProbeGrid]: the cube from -1 to 1 under an affine transform,
// which may mirror and shear. It panics if given another kind.
func Box(kind Kind, worldFromBox mgl32.Mat4) Element {
	if kind != ReflectionProbe && kind != ProbeGrid {
		panic(fmt.Sprintf("cluster: a box is a reflection probe or a probe grid, not a %v", kind))
	}
	x, y, z, centre := worldFromBox.Cols()
	e := Element{centre: centre.Vec3(), axisX: x.Vec3(), axisY: y.Vec3(), axisZ: z.Vec3(), tag: uint32(kind) + 1}
	if !(withinHorizon(e.centre) && withinHorizon(e.axisX) && withinHorizon(e.axisY) && withinHorizon(e.axisZ)) ||
		e.axes().Det() == 0 {
		return Element{}
	}
	e.radius = e.axisX.Len() + e.axisY.Len() + e.axisZ.Len()
	return e
}

// Kind returns what the element stands for, and false if it is absent.
func (e Element) Kind() (kind Kind, present bool) {
	return Kind(max(e.tag, 1) - 1), e.tag != 0
}

func withinHorizon(v mgl32.Vec3) bool {
	x, y, z := float64(v[0]), float64(v[1]), float64(v[2])
	return x*x+y*y+z*z <= grid.Horizon*grid.Horizon
}
