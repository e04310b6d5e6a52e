package shgpu

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
	"github.com/sconce3d/sconce/sh"
)

func TestReflectionLayout(t *testing.T) {
	wgsltest.SameLayout[reflectionUniform](t, sh.ReflectionShader(wgsl.Slot{}), "ShReflectionProbe")
}

func TestClosedRoomKeepsItsBrightnessAndShowsNoSky(t *testing.T) {
	m := newMirror(t, 32, cubeProbe(2, 0))
	m.setSky(flat(1, 1, white.Mul(1e9)))
	for _, brightness := range []float32{1e9, 1, 1e-6, 0} {
		walls := mgl32.Vec3{1, 0.5, 0.01}.Mul(brightness)
		m.fill(0, everywhere(walls))
		for _, roughness := range []float32{0, 0.1, 0.4, 0.7, 1} {
			// From a corner, which is on the box.
			for _, got := range m.read(around(mgl32.Vec3{1, -1, 1}, spread(50), roughness)...) {
				near(t, walls, got.sharp, 0.005, brightness, roughness)
				near(t, walls, got.broad, 0.005, brightness, roughness)
			}
		}
	}
}

func TestProbeAgreesWithASumOverEveryPixel(t *testing.T) {
	lamp := mgl32.Vec3{0.48, 0.6, -0.64}
	room := func(d mgl32.Vec3) mgl32.Vec3 {
		return gradient(d).Add(mgl32.Vec3{30, 20, 10}.Mul(float32(math.Exp(40 * float64(d.Dot(lamp)-1)))))
	}
	m := newMirror(t, 0, cubeProbe(2, 0))
	faces := m.photograph(0, 2*m.CubeSize(), func(d mgl32.Vec3) mgl32.Vec4 { return room(d).Vec4(1) })
	gputest.Run(t, func(encoder *wgpu.CommandEncoder) error { return m.Filter(encoder, nil, 0, faces) })
	directions, panorama := spread(100), paint(256, 128, room)
	for i, got := range m.read(around(mgl32.Vec3{}, directions, 0)...) {
		near(t, room(directions[i]), got.sharp, 0.01)
	}
	broad := prefiltered(panorama, directions, 1)
	for _, roughness := range []float32{0.3, 0.5, 0.8, 1} {
		want := prefiltered(panorama, directions, float64(roughness))
		var wrong float32
		for i, got := range m.read(around(mgl32.Vec3{}, directions, roughness)...) {
			wrong += got.sharp.Sub(want[i]).Len() / want[i].Len() / float32(len(want))
			near(t, broad[i], got.broad, 0.1)
		}
		assert.Less(t, wrong, float32(0.03), roughness)
	}
}

func TestMirrorShowsTheWallThatItsRayMeets(t *testing.T) {
	for _, centre := range []mgl32.Vec3{{}, {50000, -3000, 20000}} {
		box := sh.Box{Centre: centre, Size: mgl32.Vec3{6, 3, 4}, Rotation: mgl32.QuatRotate(0.7, mgl32.Vec3{1, 2, 3}.Normalize())}
		// Each wall is coloured by position. Points are relative to the centre.
		wall := func(from, ray mgl32.Vec3) mgl32.Vec3 {
			from, ray = box.Axes().Transpose().Mul3x1(from), box.Axes().Transpose().Mul3x1(ray)
			distance := float32(math.MaxFloat32)
			for axis := range 3 {
				distance = min(distance, (float32(math.Copysign(float64(box.Size[axis]/2), float64(ray[axis])))-from[axis])/ray[axis])
			}
			return from.Add(ray.Mul(distance)).Add(white.Mul(4))
		}
		eye := mgl32.Vec3{0.5, 0.25, -0.5}
		m := newMirror(t, 64, sh.ReflectionProbe{Box: box, Position: centre.Add(eye)})
		m.fill(0, func(d mgl32.Vec3) mgl32.Vec4 { return wall(eye, d).Vec4(1) })
		var glances []glance
		for i, d := range spread(200) {
			glances = append(glances, glance{origin: centre, relative: spread(7)[i%7].Mul(1.4), direction: d})
		}
		for i, got := range m.read(glances...) {
			assert.Less(t, got.sharp.Sub(wall(glances[i].relative, glances[i].direction)).Len(), float32(0.08), "metres")
		}
	}
}

func TestProbesBlendWithNoStep(t *testing.T) {
	beside := cubeProbe(2.5, 1)
	beside.Centre[0], beside.Position[0] = 2, 2
	m := newMirror(t, 32, cubeProbe(10, 2), beside, cubeProbe(2, 0.5))
	require.Equal(t, []sh.ReflectionProbe{cubeProbe(2, 0.5), beside, cubeProbe(10, 2)}, m.Probes())
	// Each probe is one channel and the sky is all three, so the channels' sum says how bright the blend is.
	m.setSky(flat(1, 1, white.Mul(1.0/3)))
	for i := range 3 {
		m.fill(i, everywhere(mgl32.Ident3().Col(i)))
	}
	var walk []glance
	for step := range 1600 {
		walk = append(walk, glance{relative: mgl32.Vec3{float32(step)/100 - 8, 0.2, 0}, direction: mgl32.Vec3{0, 0.6, 0.8}, roughness: 0.3})
	}
	got := m.read(walk...)
	for i := 1; i < len(got); i++ {
		require.InDelta(t, 1, got[i].sharp.Dot(white), 0.003)
		require.InDelta(t, 1, got[i].broad.Dot(white), 0.003)
		require.Less(t, got[i].sharp.Sub(got[i-1].sharp).Len(), float32(0.05))
	}
	for step, want := range map[int]mgl32.Vec3{50: white.Mul(1.0 / 3), 400: {0, 0, 1}, 890: {1, 0, 0}, 1050: {0, 1, 0}} {
		near(t, want, got[step].sharp, 0.003, step)
	}
	assert.Equal(t, []float32{0, 1}, []float32{got[50].covered, got[400].covered})
}

func TestSkyShowsThroughAProbeWithNoParallax(t *testing.T) {
	m := newMirror(t, 32, cubeProbe(2, 0))
	m.setSky(paint(64, 32, gradient))
	ground := mgl32.Vec3{5, 0, 0}
	m.fill(0, func(d mgl32.Vec3) mgl32.Vec4 {
		if d[1] < 0 {
			return ground.Vec4(1)
		}
		return mgl32.Vec4{}
	})
	upwards := ring(mgl32.Vec3{0, 1, 0}, 0.7, 12)
	for i, got := range m.read(around(mgl32.Vec3{0.8, 0.1, -0.8}, upwards, 0)...) {
		near(t, gradient(upwards[i]), got.sharp, 0.01)
	}
	m.setSky(flat(1, 1, white))
	near(t, ground.Add(white).Mul(0.5), m.read(glance{direction: mgl32.Vec3{1, 0, 0}, roughness: 1})[0].sharp, 0.02)
}

func TestProbeHasNoEffectUntilFiltered(t *testing.T) {
	m := newMirror(t, 32)
	m.setSky(flat(1, 1, white))
	seen := func() mgl32.Vec3 { return m.read(glance{direction: mgl32.Vec3{0, 0, 1}})[0].sharp }
	near(t, white, seen(), 1e-6)
	set := func(probes ...sh.ReflectionProbe) (changed bool) {
		changed, err := m.Set(probes)
		require.NoError(t, err)
		return changed
	}
	assert.True(t, set(cubeProbe(2, 0)))
	near(t, white, seen(), 1e-6)
	m.fill(0, everywhere(white.Mul(3)))

	assert.False(t, set(cubeProbe(2, 0)))
	_, err := m.Set([]sh.ReflectionProbe{cubeProbe(2, 0), cubeProbe(0, 0)})
	require.ErrorContains(t, err, "reflection probe 1: its size")
	_, err = m.Set(slices.Repeat([]sh.ReflectionProbe{cubeProbe(2, 0)}, sh.MaxReflections+1))
	require.ErrorContains(t, err, "at most 42")
	near(t, white.Mul(3), seen(), 0.002)

	assert.True(t, set(slices.Repeat([]sh.ReflectionProbe{cubeProbe(2, 0)}, sh.MaxReflections)...))
	near(t, white, seen(), 1e-6)
	m.fill(sh.MaxReflections-1, everywhere(white.Mul(2)))
	near(t, white.Mul(2), seen(), 0.002)
}

func TestBadPixelsSpoilOnlyThemselves(t *testing.T) {
	m := newMirror(t, 32, cubeProbe(2, 0))
	m.fill(0, func(d mgl32.Vec3) mgl32.Vec4 {
		if d[0] > 0.99 {
			return mgl32.Vec4{float32(math.NaN()), float32(math.Inf(1)), -5, 1}
		}
		return white.Vec4(1)
	})
	assert.InDelta(t, 0, m.read(glance{direction: mgl32.Vec3{1, 0, 0}})[0].sharp.Len(), 1e-6)
	for _, got := range m.read(around(mgl32.Vec3{}, spread(20), 1)...) {
		near(t, white, got.sharp, 0.03)
	}
}

func TestReflectionsRefuseBadInput(t *testing.T) {
	_, err := NewReflections(gputest.Device(t), sh.ReflectionConfig{CubeSize: 100})
	require.ErrorContains(t, err, "CubeSize is 100")
	m := newMirror(t, 32, cubeProbe(2, 0))
	gputest.Run(t, func(encoder *wgpu.CommandEncoder) error {
		assert.ErrorContains(t, m.Filter(encoder, nil, 1, m.photograph(0, 32, everywhere(white))), "no reflection probe 1")
		assert.ErrorIs(t, m.Filter(encoder, nil, 0, m.photograph(0, 48, everywhere(white))), sh.ErrImageSize)
		return nil
	})
}

func BenchmarkReflectionFilter(b *testing.B) {
	m := newMirror(b, 0, cubeProbe(2, 0))
	faces := m.photograph(0, m.CubeSize(), func(d mgl32.Vec3) mgl32.Vec4 { return gradient(d).Vec4(1) })
	gputest.Run(b, func(encoder *wgpu.CommandEncoder) error { return m.Filter(encoder, nil, 0, faces) })
	gputest.Bench(b, func(encoder *wgpu.CommandEncoder, timer *gpu.Timer) error { return m.Filter(encoder, timer, 0, faces) })
}
