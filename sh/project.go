package sh

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Sample is the radiance that arrives from one direction.
type Sample struct {
	// Direction is a unit vector towards the light.
	Direction, Radiance mgl32.Vec3
	// SolidAngle is what the sample stands for, in steradians: 4π/n for each of n uniform samples.
	SolidAngle float32
}

// ProjectSamples sums samples of radiance. A sample that is not finite is left out.
func ProjectSamples(samples []Sample) Coefficients {
	var sum projection
	for _, s := range samples {
		if finite(s.Direction) && finite(mgl32.Vec3{s.SolidAngle}) {
			sum.add(momentsAt(s.Direction), s.Radiance, float64(s.SolidAngle))
		}
	}
	return sum.coefficients()
}

// ProjectPanorama integrates the basis exactly over each pixel, so it is right at any size.
// A pixel that is not finite counts as black.
func ProjectPanorama(p Panorama) (Coefficients, error) {
	if err := p.Validate(); err != nil {
		return Coefficients{}, err
	}
	// A direction is (sin θ sin φ, cos θ, -sin θ cos φ), so each integral is a row's times a column's.
	columns := make([]arc, p.Width)
	for x := range columns {
		columns[x] = integrateArc(-math.Pi, 2*math.Pi/float64(p.Width), x)
	}
	var sum projection
	for y := range p.Height {
		row := integrateArc(0, math.Pi/float64(p.Height), y)
		for x, pixel := range p.Pixels[y*p.Width:][:p.Width] {
			column := &columns[x]
			sum.add(moments{
				one: row.s * column.one,
				x:   row.ss * column.s, y: row.sc * column.one, z: -row.ss * column.c,
				xx: row.sss * column.ss, yy: (row.s - row.sss) * column.one, zz: row.sss * (column.one - column.ss),
				xy: row.ssc * column.s, yz: -row.ssc * column.c, xz: -row.sss * column.sc,
			}, pixel, 1)
		}
	}
	return sum.coefficients(), nil
}

// arc holds the integrals of products of an angle's sine and cosine.
type arc struct{ one, s, c, ss, sc, sss, ssc float64 }

// integrateArc integrates over one of the equal steps that begin at start.
func integrateArc(start, step float64, index int) arc {
	s0, c0 := math.Sincos(start + step*float64(index))
	s1, c1 := math.Sincos(start + step*float64(index+1))
	return arc{
		one: step, s: c0 - c1, c: s1 - s0,
		ss: (step - s1*c1 + s0*c0) / 2, sc: (s1*s1 - s0*s0) / 2,
		sss: c0 - c1 + (c1*c1*c1-c0*c0*c0)/3, ssc: (s1*s1*s1 - s0*s0*s0) / 3,
	}
}

// ProjectCubemap takes each texel as a sample at its centre, of its exact solid angle.
// A texel that is not finite counts as black.
func ProjectCubemap(c Cubemap) (Coefficients, error) {
	for _, face := range c.Faces {
		if err := validateImage("cubemap face", c.Size, c.Size, face); err != nil {
			return Coefficients{}, err
		}
	}
	// corner is the solid angle of the rectangle from a face's centre to (s, t).
	corner := func(s, t float64) float64 { return math.Atan2(s*t, math.Sqrt(1+s*s+t*t)) }
	half := 1 / float64(c.Size)
	var sum projection
	for i := range c.Size * c.Size {
		s, t := float64(2*(i%c.Size)+1)*half-1, float64(2*(i/c.Size)+1)*half-1
		solidAngle := corner(s+half, t+half) - corner(s-half, t+half) - corner(s+half, t-half) + corner(s-half, t-half)
		for face, texels := range c.Faces {
			sum.add(momentsAt(cubeDirection(face, float32(s), float32(t)).Normalize()), texels[i], solidAngle)
		}
	}
	return sum.coefficients(), nil
}

// projection sums in float64: beside a sun, a float32 would lose the rest of the sky.
type projection [9][3]float64

func (p *projection) add(m moments, radiance mgl32.Vec3, weight float64) {
	if !finite(radiance) {
		return
	}
	r, g, b := weight*float64(radiance[0]), weight*float64(radiance[1]), weight*float64(radiance[2])
	for i, basis := range m.basis() {
		p[i][0] += basis * r
		p[i][1] += basis * g
		p[i][2] += basis * b
	}
}

func (p *projection) coefficients() (c Coefficients) {
	for i, sum := range p {
		c[i] = mgl32.Vec3{float32(sum[0]), float32(sum[1]), float32(sum[2])}
	}
	return c
}

func finite(v mgl32.Vec3) bool { return v[0]*0+v[1]*0+v[2]*0 == 0 }
