package cluster

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Contains reports whether a point of the world is inside the element. It is the reference for the
// GPU passes: the cell of a visible point holds every element that contains the point.
func (e Element) Contains(point mgl32.Vec3) bool {
	kind, present := e.Kind()
	offset := widen(point).Sub(widen(e.centre))
	switch {
	case !present || !(offset.Len() <= float64(e.radius)):
		return false
	case kind == PointLight:
		return true
	case kind == SpotLight:
		axis := widen(e.axisX)
		angle := math.Atan2(offset.Cross(axis).Len(), offset.Dot(axis))
		return angle <= math.Atan2(float64(e.sinAngle), float64(e.cosAngle))
	}
	// Cramer's rule: inverting the axes would fail for a very small box.
	axes := e.axes()
	volume := math.Abs(axes.Det())
	for i := range 3 {
		if math.Abs(offset.Dot(axes.Col((i+1)%3).Cross(axes.Col((i+2)%3)))) > volume {
			return false
		}
	}
	return true
}

func (e Element) axes() mgl64.Mat3 {
	return mgl64.Mat3FromCols(widen(e.axisX), widen(e.axisY), widen(e.axisZ))
}

func widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }
