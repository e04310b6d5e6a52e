package post

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
)

// requireGrade compares a look that has no tone curve with a function of sRGB-encoded colours.
func (r *rig) requireGrade(change func(*command.Look), grade func(mgl32.Vec3) mgl32.Vec3) {
	r.t.Helper()
	look, s := lookWith(change), noise(5).times(0.125)
	look.ToneMap = command.ToneMapNone
	r.upload(s)
	picture := r.display(settings{Look: look, Exposure: new(float32)})
	for i := range r.width * r.height {
		in := s(i%r.width, i/r.width)
		want := grade(mgl32.Vec3{float32(code(in[0])), float32(code(in[1])), float32(code(in[2]))}.Mul(1.0 / 255)).Mul(255)
		// A sampler may weigh texels in 256ths.
		if !assert.InDeltaSlice(r.t, want[:], picture.Pix[4*i:4*i+3], 0.8, "pixel %d", i) {
			r.t.FailNow()
		}
	}
}

func TestNoCurveOnlyClips(t *testing.T) {
	newRig(t, 16, 8).requireGrade(func(*command.Look) {}, func(c mgl32.Vec3) mgl32.Vec3 { return c })
}

func TestSaturationScalesTheDistanceFromGrey(t *testing.T) {
	for _, saturation := range []float64{0, 0.5, 1.5} {
		look := lookWith(func(l *command.Look) { l.ToneMap, l.Saturation = command.ToneMapNone, float32(saturation) })
		const grey = 0.2126*0.5 + 0.7152*0.25 + 0.0722*0.125
		shown := func(x float64) float64 { return code(grey + saturation*(x-grey)) }
		got := row(t, look, texel{0.5, 0.25, 0.125, 1})[0]
		assert.InDeltaSlice(t, []float64{shown(0.5), shown(0.25), shown(0.125)}, []uint8{got.R, got.G, got.B}, 0.55)
	}
}

func TestContrastTurnsAboutMiddleGrey(t *testing.T) {
	grey := code(0.18) / 255
	for _, contrast := range []float64{0.25, 2} {
		newRig(t, 16, 8).requireGrade(func(l *command.Look) { l.Contrast = float32(contrast) }, func(c mgl32.Vec3) mgl32.Vec3 {
			for i := range c {
				bend := func(t float64) float64 { return t / (t + contrast*(1-t)) }
				if x := float64(c[i]); x < grey {
					c[i] = float32(grey * bend(x/grey))
				} else {
					c[i] = float32(1 - (1-grey)*bend((1-x)/(1-grey)))
				}
			}
			return c
		})
	}
}

func TestWhiteBalanceShowsItsLightAsGrey(t *testing.T) {
	// CIE illuminants, as linear sRGB at a luminance of 1.
	for kelvin, light := range map[float32]texel{2856: {1.8452, 0.8262, 0.2333, 1}, 6501: {1, 1, 1, 1}, 7504: {0.9292, 1.0064, 1.1453, 1}} {
		look := lookWith(func(l *command.Look) { l.ToneMap, l.Temperature = command.ToneMapNone, kelvin })
		got := row(t, look, flat(light).times(0.25)(0, 0))[0]
		assert.InDeltaSlice(t, []float64{code(0.25), code(0.25), code(0.25)}, []uint8{got.R, got.G, got.B}, 1, "%v K", kelvin)
	}
	tinted := row(t, lookWith(func(l *command.Look) { l.Tint = 1 }), surface(0.25))[0]
	assert.Greater(t, min(tinted.R, tinted.B), tinted.G+10, "magenta")
}

func cubeOf(size int, low, high mgl32.Vec3, f func(mgl32.Vec3) mgl32.Vec3) asset.LUTTable {
	table := asset.LUTTable{Size: size, Min: low, Max: high}
	for i := range size * size * size {
		var at mgl32.Vec3
		for axis, index := range []int{i % size, i / size % size, i / size / size} {
			at[axis] = low[axis] + (high[axis]-low[axis])*float32(index)/float32(size-1)
		}
		table.Entries = append(table.Entries, f(at))
	}
	return table
}

func TestLookUpTables(t *testing.T) {
	// Trilinear interpolation is exact for this.
	mixed := func(c mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{c[1] * c[2], 1 - c[0], 0.25*c[0] + 0.5*c[2]} }
	curves := asset.LUTTable{Size: 3, Entries: []mgl32.Vec3{{0, 1, 0}, {1, 0.5, 0.25}, {0, 0, 0.5}}, Max: mgl32.Vec3{1, 2, 0.5}}
	curved := func(c mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{1 - mgl32.Abs(2*c[0]-1), 1 - c[1]/2, min(c[2], 0.5)} }
	unit := cubeOf(9, mgl32.Vec3{}, mgl32.Vec3{1, 1, 1}, mixed)

	r := newRig(t, 16, 8)
	with := func(lut *asset.LUT) func(*command.Look) { return func(l *command.Look) { l.LUT = lut } }
	r.requireGrade(with(&asset.LUT{Cube: unit}), mixed)
	r.requireGrade(with(&asset.LUT{Curves: curves}), curved)
	r.requireGrade(with(&asset.LUT{Curves: curves, Cube: unit}), func(c mgl32.Vec3) mgl32.Vec3 { return mixed(curved(c)) })
	r.requireGrade(with(&asset.LUT{Cube: cubeOf(17, mgl32.Vec3{-1, 0.25, 0}, mgl32.Vec3{1, 2, 0.5}, mixed)}), func(c mgl32.Vec3) mgl32.Vec3 {
		return mixed(mgl32.Vec3{c[0], max(c[1], 0.25), min(c[2], 0.5)})
	})
	spoilt := cubeOf(2, mgl32.Vec3{}, mgl32.Vec3{1, 1, 1}, func(mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(math.NaN()), 1, float32(math.Inf(1))} })
	r.requireGrade(with(&asset.LUT{Cube: spoilt}), func(mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{0, 1, 0} })
	r.requireGrade(with(nil), func(c mgl32.Vec3) mgl32.Vec3 { return c })
}
