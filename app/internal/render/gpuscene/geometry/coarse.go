package geometry

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// A smooth corner's bend is the sine of the angle from its triangle's normal to its own. A triangle can be that
// far turned from a light while its corner still faces it, so it bounds how bright the notch in a shadow is.
const (
	leastBend = 0.1
	// Beyond this it is a box whose normals were averaged, and stands for no curve.
	mostBend = 0.72
)

// A vertex's curve is packed into its normal's fourth value, which is 0 if it has none. The shadows' caster.wgsl reads it.
const (
	bendSteps      = 64 // the low bits hold its bend
	radiusSteps    = 12 // to an octave: the high bits hold the logarithm of its radius of curvature
	radiusExponent = 21 // which is added to that
)

// CurveShader declares those constants.
func CurveShader() wgsl.Source {
	return wgsl.Join(wgsl.Const[float32]("BEND_STEPS", bendSteps), wgsl.Const[float32]("RADIUS_STEPS", radiusSteps), wgsl.Const[float32]("RADIUS_EXPONENT", radiusExponent))
}

// Coarse reports whether a valid mesh is largely curves of few triangles, shaded as if smooth.
func Coarse(mesh *asset.Mesh) bool {
	if mesh.Topology != asset.Triangles || len(mesh.Normals) == 0 {
		return false
	}
	const mostSamples = 128
	triangles := len(mesh.Indices) / 3
	samples, bent := min(triangles, mostSamples), 0
	for i := range samples {
		triangle := i
		if triangles > mostSamples { // by the golden ratio, which falls in step with no grid
			triangle = int(math.Mod(float64(i)*math.Phi, 1) * float64(triangles))
		}
		corners := mesh.Indices[3*triangle:][:3]
		if bend := bendAt(mesh, corners, corners[0]); bend > leastBend && bend < mostBend {
			bent++
		}
	}
	return bent > 0 && 4*bent >= samples
}

// bendAt is NaN for a triangle of no area.
func bendAt(mesh *asset.Mesh, corners []uint32, vertex uint32) float32 {
	a, b, c := mesh.Positions[corners[0]], mesh.Positions[corners[1]], mesh.Positions[corners[2]]
	return b.Sub(a).Cross(c.Sub(a)).Normalize().Cross(mesh.Normals[vertex]).Len()
}

// packCurves gives each convex vertex the largest bend around it, and its mean radius of curvature.
func packCurves(mesh *asset.Mesh, bases []basis) {
	type curve struct{ bend, along, turn float32 }
	curves := make([]curve, len(bases))
	for i := 0; i+2 < len(mesh.Indices); i += 3 {
		corners := mesh.Indices[i : i+3]
		for k, vertex := range corners {
			c := &curves[vertex]
			if bend := bendAt(mesh, corners, vertex); bend > c.bend {
				c.bend = bend
			}
			// On a ball or a cylinder, an edge's part along the normal's change is the radius times that change.
			for _, other := range [...]uint32{corners[(k+1)%3], corners[(k+2)%3]} {
				change := mesh.Normals[other].Sub(mesh.Normals[vertex])
				c.along, c.turn = c.along+change.Dot(mesh.Positions[other].Sub(mesh.Positions[vertex])), c.turn+change.LenSqr()
			}
		}
	}
	for i, c := range curves {
		if c.along > 0 && c.bend < mostBend {
			radius := mgl32.Clamp((float32(math.Log2(float64(c.along/c.turn)))+radiusExponent)*radiusSteps, 0, math.MaxInt16/bendSteps)
			bases[i].normal[3] = int16(radius+0.5)*bendSteps + int16(c.bend*bendSteps+0.5)
		}
	}
}
