package shading

import (
	"math"
	"math/bits"
	"sync"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/x448/float16"
)

const (
	dfgSize    = 32
	dfgSamples = 256
)

// dfgTable holds ggxAlbedo and sheenAlbedo by the square root of the view's cosine (across) and by roughness
// (down). The first and last texels are at exactly 0 and 1.
var dfgTable = sync.OnceValue(func() [][4]float16.Float16 {
	table := make([][4]float16.Float16, dfgSize*dfgSize)
	for i := range table {
		x, y := float64(i%dfgSize)/(dfgSize-1), float64(i/dfgSize)/(dfgSize-1)
		f0, f90 := ggxAlbedo(max(x*x, 1e-4), y)
		table[i] = [4]float16.Float16{float16.Fromfloat32(float32(f0)), float16.Fromfloat32(float32(f90)), float16.Fromfloat32(float32(sheenAlbedo(max(x*x, 1e-4), y)))}
	}
	return table
})

// ggxAlbedo returns what GGX reflects of a uniform sky in one bounce, as the weights of Schlick's
// two ends. It samples visible normals (Dupuy and Benyoub, "Sampling Visible GGX Normals with
// Spherical Caps", 2023).
func ggxAlbedo(nDotV, roughness float64) (f0, f90 float64) {
	alpha := max(roughness*roughness, 1e-4)
	view := mgl64.Vec3{math.Sqrt(1 - nDotV*nDotV), 0, nDotV}
	stretched := mgl64.Vec3{view[0] * alpha, 0, view[2]}.Normalize()
	masking := func(cos float64) float64 { return math.Sqrt(cos*cos*(1-alpha*alpha)+alpha*alpha) / cos }
	for i := range dfgSamples {
		z := (float64(i)+0.5)/dfgSamples*(1+stretched[2]) - stretched[2]
		// Half a turn is enough: the lobe is symmetric about the view's plane.
		sin, cos := math.Sincos(math.Pi * (float64(bits.Reverse8(uint8(i))) + 0.5) / 256)
		radius := math.Sqrt(1 - z*z)
		half := mgl64.Vec3{(radius*cos + stretched[0]) * alpha, radius * sin * alpha, z + stretched[2]}.Normalize()
		vDotH := view.Dot(half)
		if nDotL := 2*vDotH*half[2] - nDotV; nDotL > 0 {
			weight := (1 + masking(nDotV)) / (masking(nDotV) + masking(nDotL)) / dfgSamples
			graze := 1 - vDotH
			fresnel := graze * graze * graze * graze * graze
			f0, f90 = f0+weight*(1-fresnel), f90+weight*fresnel
		}
	}
	return f0, f90
}
