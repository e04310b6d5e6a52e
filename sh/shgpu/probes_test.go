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
	"github.com/sconce3d/sconce/sh/internal/lattice"
)

var (
	none, upward = mgl32.Vec3{}, mgl32.Vec3{0, 1, 0}
	askew        = mgl32.QuatRotate(0.6, mgl32.Vec3{1, 3, 0.5}.Normalize())
)

func average(values []float32) (mean float32) {
	for _, v := range values {
		mean += v / float32(len(values))
	}
	return mean
}

// A closed room whose walls emit e and reflect a holds e / (1 - a), and a white thing in it vanishes.
func TestAGlowingRoomReachesItsClosedForm(t *testing.T) {
	for _, level := range []float32{1e-5, 1e7} {
		t.Run("", func(t *testing.T) {
			l := newLab(t, mgl32.Vec3{3000, -20, 40}, askew)
			l.room(grey(4), 0.2, mgl32.Vec3{0.8, 0.5, 0}, mgl32.Vec3{0.2, 0.5, 1}.Mul(level))
			l.box(none, grey(2), grey(1), none)
			l.converge(l.grid(grey(4.4), 350))
			for _, channel := range l.radiance(slices.Concat(onWalls(none, grey(4), 600), onWalls(none, grey(-2), 600))...) {
				assert.InEpsilon(t, level, average(channel), 0.015)
				// In cells this coarse, the very tip of a corner may have no probe on its side of the walls.
				slices.Sort(channel)
				assert.InEpsilon(t, level, channel[len(channel)/200], 0.03)
				assert.InEpsilon(t, level, channel[len(channel)-1], 0.03)
			}
		})
	}
}

func TestRoughProbesRestSoonerAndCanBeRefined(t *testing.T) {
	l, spots := plainLab(t), onWalls(none, grey(3), 200)
	l.room(grey(3), 0.2, grey(0.7), grey(0.3))
	require.NoError(t, l.probes.SetGrids([]sh.Grid{l.grid(grey(3.4), 216)}))
	settle := func(rough bool) (updates int) {
		l.probes.Rough = rough
		for l.update(); l.probes.Progress() < 1; l.update() {
			updates++
		}
		return updates
	}
	assert.Less(t, settle(true), tracedSubsets)
	assert.InEpsilon(t, 1, average(l.radiance(spots...)[0]), 0.04)
	assert.GreaterOrEqual(t, settle(false), tracedSubsets)
	assert.InEpsilon(t, 1, average(l.radiance(spots...)[0]), 0.015)
}

func TestASealedRoomIsDark(t *testing.T) {
	for name, c := range map[string]struct {
		rotation mgl32.Quat
		centre   mgl32.Vec3
		axis     int
		wall     float32
	}{
		"a wall through a layer of probes": {mgl32.QuatIdent(), none, 0, 0.1},
		"a thin floor":                     {mgl32.QuatIdent(), none, 1, 0.02},
		"askew, and far out":               {askew, mgl32.Vec3{5000, 0, -5000}, 0, 0.1},
	} {
		t.Run(name, func(t *testing.T) {
			l, whole, half, wall, lit := newLab(t, c.centre, c.rotation), grey(3), grey(3), grey(3.1), none
			whole[c.axis], wall[c.axis], lit[c.axis] = 6+c.wall, c.wall, 1.5+c.wall/2
			l.room(whole, 0.1, grey(0.6), none)
			l.box(none, wall, grey(0.6), none)
			l.lamp(lit, 10)
			l.setSky(sh.Panorama{Width: 1, Height: 1, Pixels: []mgl32.Vec3{grey(2)}})
			l.converge(l.grid(whole.Add(grey(0.5)), 1200))
			// All the lamp's light falls on the walls, which give back 0.6 of it again and again.
			want := 4 * math.Pi * 10 / (6 * 3 * 3) * 0.6 / (1 - 0.6) / math.Pi
			assert.InEpsilon(t, want, average(l.radiance(onWalls(lit, half, 3000)...)[0]), 0.06)
			assert.Less(t, average(l.radiance(onWalls(lit.Mul(-1), half, 3000)...)[0]), float32(0.002*want))
		})
	}
}

// Grids of different density and direction blend into each other and into the sky, whose sun is exact.
func TestGridsInTheOpenGiveTheSkysLight(t *testing.T) {
	l, sky := plainLab(t), sh.Panorama{Width: 256, Height: 128, Pixels: make([]mgl32.Vec3, 256*128)}
	for i := range sky.Pixels {
		sky.Pixels[i] = mgl32.Vec3{1, 2 - float32(i/256)/100, 0.5}
	}
	sky.Pixels[30*256+100] = grey(2e4)
	l.setSky(sky)
	var spots []spot
	for i := range 1000 {
		sin, cos := math.Sincos(float64(i))
		spots = append(spots, spot{{float32(i)/50 - 10, 0.1, 0.2}, mgl32.Vec3{float32(sin), float32(i%7 - 3), float32(cos)}.Normalize()})
	}
	require.NoError(t, l.probes.SetGrids(nil))
	want := l.radiance(spots...)
	l.converge(l.grid(grey(8), 27), sh.GridOf(sh.Box{Centre: mgl32.Vec3{3, 0, 0}, Size: grey(3), Rotation: askew}, 64))
	assert.Equal(t, [3]int{4, 4, 4}, l.probes.Grids()[0].Counts, "the finest is first")
	for i, got := range l.radiance(spots...) {
		assert.InEpsilonSlice(t, want[i], got, 0.02)
	}
}

func TestASmallPanelLightsEvenly(t *testing.T) {
	l := plainLab(t)
	l.box(mgl32.Vec3{0, 6, 0}, mgl32.Vec3{0.05, 0.001, 0.05}, none, grey(36*math.Pi/0.05/0.05))
	l.converge(l.grid(mgl32.Vec3{1, 0.1, 1}, 64))
	got := l.radiance(onWalls(mgl32.Vec3{0, 0.5, 0}, grey(1), 600)...)[0]
	var floor []float32
	for i := 4; i < len(got); i += 6 {
		floor = append(floor, got[i])
	}
	// Three bands cannot hold a point: kept from ringing, it is up to a sixth too dim head on.
	assert.InDelta(t, 0.9, average(floor), 0.1)
	assert.Less(t, slices.Max(floor)/slices.Min(floor), float32(1.06))
}

func TestADoorOpensWithoutFlickerAndProbesThenRest(t *testing.T) {
	l, door := plainLab(t), mgl32.Vec3{0.1, 3.1, 3.1}
	l.room(mgl32.Vec3{6, 3, 3}, 0.1, grey(0.4), none)
	id := l.box(none, door, grey(0.4), none)
	l.lamp(mgl32.Vec3{1.5, 0, 0}, 10)
	grid, spots := l.grid(mgl32.Vec3{6.5, 3.5, 3.5}, 300), onWalls(mgl32.Vec3{-2, 0, 0}, mgl32.Vec3{2, 3, 3}, 300)
	l.converge(grid)

	require.NoError(t, l.scene.Move(id, l.place(mgl32.Vec3{0, 0, 9}, door)))
	levels := []float32{average(l.radiance(spots...)[0])}
	for l.update(); l.probes.Progress() < 1; l.update() {
		levels = append(levels, average(l.radiance(spots...)[0]))
	}
	last := levels[len(levels)-1]
	for i := 1; i < len(levels); i++ {
		require.InDelta(t, levels[i-1]+0.05*last, levels[i], float64(0.052*last), "frame %d falls or leaps", i)
	}
	assert.Less(t, levels[0], 0.01*last)
	assert.Greater(t, levels[30], 0.9*last)

	rested := l.radiance(spots...)
	uploaded := l.probes.BytesUploaded()
	l.update()
	assert.Equal(t, uploaded, l.probes.BytesUploaded())
	assert.Equal(t, rested, l.radiance(spots...))
	l.converge(grid)
	assert.InEpsilonSlice(t, l.radiance(spots...)[0], rested[0], 0.03, "followed equals fresh")
}

func TestLazyProbesIdleBesideAMoverAndStillFollowADoor(t *testing.T) {
	l, door, crumb := plainLab(t), mgl32.Vec3{0.1, 3.1, 3.1}, grey(0.05)
	l.room(mgl32.Vec3{6, 3, 3}, 0.1, grey(0.4), none)
	doorID, crumbID := l.box(none, door, grey(0.4), none), l.box(none, crumb, grey(0.4), none)
	l.lamp(mgl32.Vec3{1.5, 0, 0}, 10)
	grid, lit, dark := l.grid(mgl32.Vec3{6.5, 3.5, 3.5}, 150), onWalls(mgl32.Vec3{2, 0, 0}, mgl32.Vec3{2, 3, 3}, 100), onWalls(mgl32.Vec3{-2, 0, 0}, mgl32.Vec3{2, 3, 3}, 100)
	l.converge(grid)
	l.probes.Lazy = true
	moves := 0
	play := func(updates int) {
		for range updates {
			moves++
			require.NoError(t, l.scene.Move(crumbID, l.place(mgl32.Vec3{2, -1, float32(moves%5) / 10}, crumb)))
			l.update()
		}
	}
	play(4)
	relit := 0
	for range 4 * (1 + idleSweeps) {
		before := l.radiance(lit...)[0]
		if play(1); !slices.Equal(before, l.radiance(lit...)[0]) {
			relit++
		}
	}
	assert.Equal(t, 4, relit)

	require.NoError(t, l.scene.Move(doorID, l.place(mgl32.Vec3{0, 0, 9}, door)))
	play(30 + idleSweeps)
	followed := average(l.radiance(dark...)[0])
	l.converge(grid)
	assert.InEpsilon(t, average(l.radiance(dark...)[0]), followed, 0.1)
}

func TestBakedProbesGiveTheSameLight(t *testing.T) {
	l, spots := plainLab(t), onWalls(none, grey(3), 200)
	l.room(grey(3), 0.1, grey(0.3), none)
	l.lamp(upward, 5)
	l.converge(l.grid(grey(3.4), 64), l.grid(grey(1), 27))
	want := l.radiance(spots...)
	baked, err := l.probes.Read()
	require.NoError(t, err)
	require.NoError(t, l.probes.SetGrids(nil))
	require.NoError(t, l.probes.Load(baked))
	assert.Equal(t, want, l.radiance(spots...))

	baked.Sights = baked.Sights[1:]
	assert.ErrorContains(t, l.probes.Load(baked), "91, but there are 91 with 90 sights")
	assert.ErrorContains(t, l.probes.SetGrids([]sh.Grid{{Counts: [3]int{2, 2, 2}}}), "probe grid 0: its size")
	assert.Equal(t, want, l.radiance(spots...), "an error changes nothing")
}

func TestProbeLayouts(t *testing.T) {
	source := wgsl.Join((&kernels{}).common(), lattice.Shader(wgsl.Slot{}))
	wgsltest.SameLayout[lattice.Grid](t, source, "ShGrid")
	wgsltest.SameLayout[batch](t, source, "Batch")
	wgsltest.SameLayout[note](t, source, "Note")
	wgsltest.SameLayout[progress](t, source, "Progress")
}

// A sweep over a hall of pillars under a moving lamp.
func BenchmarkRelight(b *testing.B) {
	l := plainLab(b)
	l.room(mgl32.Vec3{30, 10, 15}, 0.3, grey(0.5), none)
	for i := range 200 {
		l.box(mgl32.Vec3{float32(i%20)*1.4 - 13, 0, float32(i/20)*1.4 - 6}, mgl32.Vec3{0.2, 10, 0.2}, grey(0.5), none)
	}
	l.converge(l.grid(mgl32.Vec3{31, 11, 16}, 4096))
	var x float32
	gputest.Bench(b, func(encoder *wgpu.CommandEncoder, timer *gpu.Timer) error {
		x += 0.01
		l.lamp(mgl32.Vec3{x, 0, 0}, 10)
		l.scene.Commit(true)
		_, err := l.probes.Update(encoder, timer, l.source, sh.MaxProbes)
		return err
	})
}
