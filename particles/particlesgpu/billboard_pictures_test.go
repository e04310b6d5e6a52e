package particlesgpu

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/particles"
)

func TestBillboardPictures(t *testing.T) { inBothWays(t, testPictures) }

func testPictures(t *testing.T, s *studio) {
	var (
		inks   = []color.NRGBA{{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {188, 188, 188, 255}}
		linear = []mgl32.Vec4{{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}, {0.503, 0.503, 0.503, 1}}
	)
	fringed := tiles(2, 1, 1, inks[0], color.NRGBA{0, 255, 0, 0})
	stripes := image.NewNRGBA(image.Rect(0, 0, 256, 256))
	for i := range 256 * 256 {
		stripes.SetNRGBA(i%256, i/256, fringed.NRGBAAt(min(i%4, 1), 0))
	}
	require.NoError(t, s.SetPictures(studioGUID, map[string]*image.NRGBA{
		"four": tiles(2, 2, 64, inks...), "strip": tiles(4, 1, 25, inks...), "fringed": fringed, "stripes": stripes,
		"part": tiles(2, 2, 5, inks...).SubImage(image.Rect(5, 5, 10, 10)).(*image.NRGBA),
	}))
	showing := func(name string, size float32, book particles.Flipbook) particles.Emitter {
		e := card(mgl32.Vec3{}, size, opaqueWhite)
		e.Billboard = particles.Billboard{Texture: name, Flipbook: book}
		return e
	}
	shoot := func(seconds float64, e particles.Emitter) photo { return s.play(seconds, e).shoot(flatCamera)[0] }

	t.Run("stand upright, or lead with their top", func(t *testing.T) {
		e := showing("four", 2, particles.Flipbook{})
		p := shoot(1, e)
		for i, at := range []mgl32.Vec2{{-0.5, 0.5}, {0.5, 0.5}, {-0.5, -0.5}, {0.5, -0.5}} {
			requireColor(t, linear[i], p.at(at[0], at[1]), at)
		}
		e.Gravity[0], e.Billboard.Stretch = 0.01, 1
		requireColor(t, linear[0], shoot(1, e).at(0.5, 0.5))
		requireColor(t, linear[3], shoot(1, showing("part", 2, particles.Flipbook{})).at(-0.9, 0.9))
	})
	t.Run("show no colour from under clear texels", func(t *testing.T) {
		shoot(1, showing("fringed", 2, particles.Flipbook{})).each(func(x, _ float32, got mgl32.Vec4) {
			requireColor(t, linear[0].Mul(mgl32.Clamp(0.5-x, 0, 1)), got, x)
		})
	})
	t.Run("average when small", func(t *testing.T) {
		requireColor(t, linear[0].Mul(0.25), shoot(1, showing("stripes", 0.3, particles.Flipbook{})).at(0, 0))
	})
	t.Run("flip, and keep each frame clear of its neighbours", func(t *testing.T) {
		once, looping := particles.Flipbook{Columns: 2, Rows: 2}, particles.Flipbook{Columns: 2, Rows: 2, Rate: 2}
		for _, c := range []struct {
			book    particles.Flipbook
			seconds float64
			want    mgl32.Vec4
		}{
			{once, 2.5, linear[1]},
			{once, 5, linear[2]},
			{once, 3.125, linear[1].Mul(0.75).Add(linear[2].Mul(0.25))},
			{once, 9.9, linear[3]},
			{looping, 1.75, linear[3].Add(linear[0]).Mul(0.5)},
			{looping, 2.5, linear[1]},
		} {
			for _, size := range []float32{2, 0.375, 0.0625} {
				shoot(c.seconds, showing("four", size, c.book)).each(func(x, y float32, got mgl32.Vec4) {
					if max(mgl32.Abs(x), mgl32.Abs(y)) < size/2 {
						requireColor(t, c.want, got, c, size, x, y)
					}
				})
			}
		}
		requireColor(t, linear[2], shoot(5, showing("strip", 2, particles.Flipbook{Columns: 4})).at(0, 0.9))
	})

	t.Run("are refused by name, and nothing is lost", func(t *testing.T) {
		require.ErrorContains(t, s.SetPictures(studioGUID, map[string]*image.NRGBA{"a": nil}), `"a" is nil`)
		require.ErrorContains(t, s.SetPictures(studioGUID, map[string]*image.NRGBA{"b": {}}), `"b" is 0x0`)
		require.ErrorContains(t, s.SetPictures(studioGUID, map[string]*image.NRGBA{"c": image.NewNRGBA(image.Rect(0, 0, math.MaxInt16, 1))}), `"c" is 32767x1`)
		requireColor(t, linear[0], shoot(1, showing("four", 2, particles.Flipbook{})).at(-0.5, 0.5))
	})
	t.Run("change while they are shown, and are missed once", func(t *testing.T) {
		s.play(1, showing("four", 2, particles.Flipbook{}))
		require.NoError(t, s.SetPictures(studioGUID, map[string]*image.NRGBA{"four": tiles(1, 1, 3, inks[2])}))
		gputest.Run(t, s.Update)
		requireColor(t, linear[2], s.shoot(flatCamera)[0].at(-0.5, 0.5))

		require.NoError(t, s.SetPictures(studioGUID, nil))
		gputest.Run(t, func(encoder *wgpu.CommandEncoder) error {
			require.ErrorContains(t, s.Update(encoder), `no picture "four"`)
			return s.Update(encoder)
		})
		requireColor(t, opaqueWhite, s.shoot(flatCamera)[0].at(0, 0))
	})
}
