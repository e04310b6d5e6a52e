package air

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Reference is the sky on the CPU, in float64. Unlike the passes it marches every ray that it is asked for.
type Reference struct {
	depth, scattered table
}

// table holds a colour for each height and each elevation of the light.
type table struct {
	columns, rows int
	cells         []Color
}

func newTable(columns, rows int, cell func(x, radius float64) Color) table {
	t := table{columns, rows, make([]Color, columns*rows)}
	for i := range t.cells {
		y := float64(i/columns) / float64(rows-1)
		t.cells[i] = cell(float64(i%columns)/float64(columns-1), groundRadius+y*y*(topRadius-groundRadius))
	}
	return t
}

// at takes the square of a cell's x.
func (t table) at(xSquared, radius float64) Color {
	place := func(squared float64, count int) (int, float64) {
		at := math.Sqrt(mgl64.Clamp(squared, 0, 1)) * float64(count-1)
		first := min(int(at), count-2)
		return first, at - float64(first)
	}
	x, right := place(xSquared, t.columns)
	y, up := place((radius-groundRadius)/(topRadius-groundRadius), t.rows)
	c := t.cells[y*t.columns+x:]
	return c[0].mix(c[1], right).mix(c[t.columns].mix(c[t.columns+1], right), up)
}

// NewReference makes the tables.
func NewReference() *Reference {
	r := &Reference{depth: newTable(DepthColumns, DepthRows, func(x, radius float64) Color {
		return opticalDepth(radius, horizon(radius)+x*x*(1-horizon(radius)))
	})}
	r.scattered = newTable(ScatteredColumns, ScatteredRows, func(x, radius float64) Color {
		c := r.scatterOften(radius, lowestLight+x*x*(1-lowestLight)).plus(grey(leastScattered))
		return Color{math.Log(c.R), math.Log(c.G), math.Log(c.B)}
	})
	return r
}

// lit is the share of a light that reaches a point.
func (r *Reference) lit(radius, up float64) Color {
	edge := horizon(radius)
	return r.depth.at((up-edge)/(1-edge), radius).times(-1).exp().times(smoothstep(-penumbra, penumbra, up-edge))
}

// march visits a ray's steps, each with the length over which it is seen from the start, and returns what gets through.
func march(radius float64, ray mgl64.Vec3, length float64, steps int, visit func(at mgl64.Vec3, m medium, seen Color)) Color {
	through := grey(1)
	for i := range steps {
		s := (float64(i) + 0.5) / float64(steps)
		at := mgl64.Vec3{0, radius, 0}.Add(ray.Mul(length * s * s))
		m := mediumAt(at.Len())
		step := m.extinction.times(-2 * s * length / float64(steps)).exp()
		visit(at, m, through.by(step.complement()).over(m.extinction))
		through = through.by(step)
	}
	return through
}

// scatterOften is the mean radiance at a point of a unit light that has been scattered once or more, as if evenly.
func (r *Reference) scatterOften(radius, up float64) Color {
	light := mgl64.Vec3{math.Sqrt(max(1-up*up, 0)), up, 0}
	var once, again Color
	for i := range sphereRings * sphereSectors {
		s := (2*float64(i/sphereSectors)+1)/sphereRings - 1
		y, share := s*math.Abs(s), 2*math.Abs(s)/(sphereRings*sphereSectors)
		z, x := math.Sincos(math.Pi * (float64(i%sphereSectors) + 0.5) / sphereSectors)
		ray := mgl64.Vec3{x * math.Sqrt(1-y*y), y, z * math.Sqrt(1-y*y)}
		length, lands := toSpace(radius, y), y < horizon(radius)
		if lands {
			length = max(-radius*y-math.Sqrt(max(radius*radius*(y*y-1)+groundRadius*groundRadius, 0)), 0)
		}
		through := march(radius, ray, length, sphereSteps, func(at mgl64.Vec3, m medium, seen Color) {
			scattered := m.rayleigh.plus(m.aerosol).by(seen).times(share)
			once, again = once.plus(scattered.by(r.lit(at.Len(), at.Dot(light)/at.Len())).times(1/(4*math.Pi))), again.plus(scattered)
		})
		if facing := (mgl64.Vec3{0, radius, 0}).Add(ray.Mul(length)).Dot(light) / groundRadius; lands && facing > 0 {
			once = once.plus(through.by(r.lit(groundRadius, facing)).times(share * facing * planetAlbedo / math.Pi))
		}
	}
	return once.over(again.complement())
}

// scatter is the radiance along a ray of a light.
func (r *Reference) scatter(ray, light mgl64.Vec3, lux Color) (sum Color) {
	const steps, g = 96, aerosolAnisotropy
	if lux == (Color{}) {
		return sum
	}
	cosine := ray.Dot(light)
	molecules := 3 / (16 * math.Pi) * (1 + cosine*cosine)
	aerosols := (1 - g*g) / (4 * math.Pi * math.Pow(1+g*g-2*g*cosine, 1.5))
	march(eyeRadius, ray, toSpace(eyeRadius, ray.Y()), steps, func(at mgl64.Vec3, m medium, seen Color) {
		radius := at.Len()
		up := at.Dot(light) / radius
		once := m.rayleigh.times(molecules).plus(m.aerosol.times(aerosols)).by(r.lit(radius, up))
		often := m.rayleigh.plus(m.aerosol).by(r.scattered.at((up-lowestLight)/(1-lowestLight), radius).exp())
		sum = sum.plus(once.plus(often).by(seen))
	})
	return sum.by(lux)
}

// open is the clear sky, at the sine of an elevation and at an angle round from the sun.
func (r *Reference) open(h Hour, up, azimuth float64) Color {
	up = math.Sqrt(lowestRay*lowestRay + up*up*(1-lowestRay*lowestRay))
	level, sunUp := math.Sqrt(max(1-up*up, 0)), h.TowardSun.Y()
	ray, sun := mgl64.Vec3{level * math.Cos(azimuth), up, level * math.Sin(azimuth)}, mgl64.Vec3{math.Sqrt(max(1-sunUp*sunUp, 0)), sunUp, 0}
	c := r.scatter(ray, sun, h.SunAbove).plus(r.scatter(ray, sun.Mul(-1), h.MoonAbove))
	return c.mix(grey(c.luminance()), paleness).times(brightest / (brightest + c.luminance())).plus(h.Glow)
}

// Sky returns the function that gives the radiance from a unit direction.
func (r *Reference) Sky(h Hour, haze float64) func(mgl64.Vec3) Color {
	aside := r.open(h, 0, math.Pi/2)
	ground := h.Ground().plus(r.open(h, typicalUp, math.Pi/2).by(groundAlbedo))
	return func(d mgl64.Vec3) Color {
		azimuth, steep := math.Atan2(d.Z(), d.X())-math.Atan2(h.TowardSun.Z(), h.TowardSun.X()), math.Abs(d.Y())
		low := aside.mix(r.open(h, 0, azimuth), math.Pow(1-steep, 3))
		beyond := ground.mix(low, 1/(1+steep/0.12+steep*steep/0.05))
		if d.Y() > 0 {
			beyond = r.open(h, steep, azimuth)
		}
		through := Mist(haze).times(-mistHeight / max(steep, 1e-4)).exp()
		return beyond.by(through).plus(low.by(through.complement()))
	}
}
