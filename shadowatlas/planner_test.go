package shadowatlas

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/camera"
)

var (
	field = aabb.Box{Min: mgl32.Vec3{-100, -1, -100}, Max: mgl32.Vec3{100, 10, 100}}
	down  = mgl32.Vec3{0, -1, 0}
)

func planner(t require.TestingT, config Config) *Planner {
	p, err := NewPlanner(config)
	require.NoError(t, err)
	return p
}

func looking(from, at mgl32.Vec3) []View {
	return []View{{Height: 1080, Camera: camera.View{
		ViewFromWorld: mgl32.LookAtV(from, at, mgl32.Vec3{0, 1, 0}), ClipFromView: camera.Perspective(1, 16.0/9, 0.1, 1000, camera.Reversed),
	}}}
}

func overview() Frame {
	return Frame{Scene: field, Views: looking(mgl32.Vec3{0, 150, 200}, mgl32.Vec3{})}
}

func crate(x, y, z float32) []aabb.Box {
	return []aabb.Box{{Min: mgl32.Vec3{x - 0.2, y - 0.2, z - 0.2}, Max: mgl32.Vec3{x + 0.2, y + 0.2, z + 0.2}}}
}

// spots hangs a square of lamps over the field.
func spots(p *Planner, side int, moving bool) {
	for i := range side * side {
		at := mgl32.Vec3{float32(i%side)/float32(side)*180 - 90, 4, float32(i/side)/float32(side)*180 - 90}
		p.SetLamp(i, Lamp{Position: at, Direction: down, OuterCone: 0.5, Range: 6, Intensity: 1 + float32(i%7), Moving: moving})
	}
}

func TestAThousandSpotsAllHaveShadowsAndSettle(t *testing.T) {
	for _, moving := range []bool{false, true} {
		p, frame := planner(t, Config{}), overview()
		spots(p, 32, moving)
		assert.Len(t, p.Plan(frame).Draws, 1024)
		for i := range 1024 {
			require.Equal(t, float32(1), p.Word(i).Strength())
		}
		assert.Zero(t, testing.AllocsPerRun(10, func() {
			frame.Views[0].Camera.ViewFromWorld[12] += 0.01
			if plan := p.Plan(frame); len(plan.Draws)+len(plan.Changed) > 0 {
				t.Errorf("%d draws and %d new words", len(plan.Draws), len(plan.Changed))
			}
		}))
	}
}

func TestAMoverRedrawsOnlyWhatItTouches(t *testing.T) {
	p, frame := planner(t, Config{}), overview()
	p.SetLamp(0, Lamp{Position: mgl32.Vec3{0, 4, 0}, Range: 8, Intensity: 1})
	p.SetLamp(1, Lamp{Position: mgl32.Vec3{50, 4, 0}, Range: 8, Intensity: 1})
	require.Len(t, p.Plan(frame).Draws, 12)
	cached := p.Word(0)

	frame.Movers, frame.MoversChanged = crate(0, 1, 0), crate(0, 1, 0)
	assert.Equal(t, []int{0}, p.Plan(frame).Changed)
	assert.Equal(t, Dynamic, p.Word(0).Tile().Half)

	frame.Movers, frame.MoversChanged = crate(0.1, 1, 0), slices.Concat(frame.Movers, crate(0.1, 1, 0))
	draws := p.Plan(frame).Draws
	require.Len(t, draws, 1)
	assert.True(t, draws[0].Restore)
	assert.Equal(t, Movers, draws[0].Casters)
	assert.Less(t, draws[0].Scissor.Dx(), draws[0].Viewport.Dx()/4)

	frame.MoversChanged = nil
	assert.Empty(t, p.Plan(frame).Draws, "a mover at rest")
	frame.Movers, frame.MoversChanged = nil, frame.Movers
	assert.Empty(t, p.Plan(frame).Draws)
	assert.Equal(t, cached, p.Word(0))
}

func TestStillLampsAreSizedByWhatTheyGive(t *testing.T) {
	p := planner(t, Config{})
	spots(p, 16, false)
	p.SetLamp(256, Lamp{Position: mgl32.Vec3{0, 9, 0}, Direction: down, OuterCone: 1, Range: 60, Intensity: 100})
	p.Plan(Frame{Scene: field})
	assert.GreaterOrEqual(t, p.Word(256).Tile().Size, 4*p.Word(0).Tile().Size)
}

func TestDynamicTilesFollowTheViewWithoutFlicker(t *testing.T) {
	p := planner(t, Config{})
	p.SetLamp(0, Lamp{Range: 2, Intensity: 1, Moving: true})
	tile := func(distance, toward float32) Tile {
		p.Plan(Frame{Scene: field, Views: looking(mgl32.Vec3{0, 0, distance}, mgl32.Vec3{0, 0, toward})})
		return p.Word(0).Tile()
	}
	assert.Zero(t, tile(10, 20), "behind the camera")
	var sizes []int
	for distance := float32(3); distance < 200; distance *= 1.05 {
		here := tile(distance, 0)
		require.Equal(t, here, tile(distance/1.1, 0), "a step back at %v m", distance)
		sizes = append(sizes, here.Size)
	}
	assert.Equal(t, []int{2048, 1024, 512, 256, 128}, slices.Compact(sizes))
}

func TestAFullAtlasShrinksThenFadesAndSettles(t *testing.T) {
	p, frame := planner(t, Config{Size: 1024}), Frame{Scene: field, Views: looking(mgl32.Vec3{0, 1, 8}, mgl32.Vec3{})}
	shine := func(count int) Stats {
		for i := range count {
			p.SetLamp(i, Lamp{Position: mgl32.Vec3{0, 4, 0}, Direction: down, OuterCone: 0.5, Range: 6, Intensity: float32(1 + i), Moving: true})
		}
		return p.Plan(frame).Stats
	}
	assert.Equal(t, Stats{StaticUsed: 0, DynamicUsed: 0.25}, shine(2))
	assert.Equal(t, Stats{StaticUsed: 0, DynamicUsed: 100.0 / 128, Shrunk: 100}, shine(100))
	full := shine(400)
	assert.Equal(t, 400-128, full.Dropped)
	assert.Positive(t, full.Faded)
	assert.True(t, slices.IsSortedFunc(p.lamps, func(a, b *lamp) int { return int(a.word>>27) - int(b.word>>27) }), "the dimmest go first")
	frame.Views[0].Height++
	plan := p.Plan(frame)
	assert.Empty(t, plan.Draws)
	assert.Empty(t, plan.Changed)
}

func TestAFullHalfDoesNotChurnUnderASwayingCamera(t *testing.T) {
	for _, size := range []int{1024, 2048, 4096} {
		p, draws := sunny(t, Config{Size: size}), 0
		spots(p, 32, true)
		for step := range 300 {
			eye := mgl32.Vec3{0, 5, 40 + 0.3*float32(math.Sin(float64(step)/8))}
			if plan := p.Plan(Frame{Scene: field, Views: looking(eye, mgl32.Vec3{})}); step >= 100 {
				require.Positive(t, plan.Stats.Shrunk)
				draws += len(plan.Draws)
			}
		}
		assert.Less(t, draws, 200, "size %d: under one draw a frame, of hundreds of tiles", size)
	}
}

func TestABudgetStarvesNothing(t *testing.T) {
	p, frame := planner(t, Config{Budget: 4}), overview()
	for step := range 12 {
		for i := range 5 {
			p.SetLamp(i, Lamp{Position: mgl32.Vec3{float32(i), float32(step), 0}, Range: 9, Intensity: 1, Moving: true})
		}
		plan := p.Plan(frame)
		assert.Len(t, plan.Draws, 4)
		assert.Equal(t, 26, plan.Stats.Postponed)
	}
	for i := range 5 {
		assert.NotZero(t, p.Word(i))
	}
}

func TestABrightLampLeavesTheOthersTheirTiles(t *testing.T) {
	p := planner(t, Config{})
	spots(p, 8, false)
	p.Plan(overview())
	before := p.Word(6).Tile().Size
	p.SetLamp(64, Lamp{Position: mgl32.Vec3{0, 9, 0}, Range: 20, Intensity: 20})
	assert.Greater(t, p.Plan(overview()).Stats.StaticUsed, float32(0.25))
	assert.GreaterOrEqual(t, p.Word(6).Tile().Size, before/2)
}

func TestABadViewOrADistantLampSpoilsOnlyItself(t *testing.T) {
	plan := func(bad ...View) (Word, Word, Cascades) {
		p, frame := sunny(t, Config{}), overview()
		p.SetLamp(0, Lamp{Range: 30, Intensity: 1, Moving: true})
		p.SetLamp(1, Lamp{Range: 30, Intensity: 1})
		if len(bad) > 0 {
			p.SetLamp(2, Lamp{Position: mgl32.Vec3{1e30}, Intensity: 1})
		}
		frame.Views = append(frame.Views, bad...)
		p.Plan(frame)
		again := p.Plan(frame)
		assert.Empty(t, again.Draws)
		return p.Word(0), p.Word(1), again.Suns[0][0]
	}
	moving, still, sun := plan()
	for _, bad := range []View{{ID: 1}, looking(mgl32.Vec3{}, mgl32.Vec3{})[0]} {
		gotMoving, gotStill, gotSun := plan(bad)
		assert.Equal(t, moving, gotMoving)
		assert.Equal(t, still.Tile().Size, gotStill.Tile().Size)
		assert.Equal(t, sun, gotSun)
	}
}

func TestBadInputSpoilsOnlyItself(t *testing.T) {
	for want, config := range map[string]Config{"Size": {Size: 5000}, "StaticShare": {StaticShare: 0.3}, "MaxTile": {MaxTile: 64}, "Budget": {Budget: -1}} {
		_, err := NewPlanner(config)
		assert.ErrorContains(t, err, want)
	}
	nan := float32(math.NaN())
	p, frame := planner(t, Config{}), overview()
	p.SetLamp(0, Lamp{Position: mgl32.Vec3{nan}})
	p.SetLamp(1, Lamp{Direction: down, OuterCone: nan})
	p.SetLamp(2, Lamp{Intensity: 1})
	p.SetLamp(-1, Lamp{Intensity: 1})
	p.SetSun(-1, down)
	p.SetSun(0, mgl32.Vec3{nan})
	frame.Movers, frame.MoversChanged = crate(nan, 0, 0), crate(nan, 0, 0)
	plan := p.Plan(frame)
	assert.Equal(t, []int{2}, plan.Changed)
	assert.Equal(t, []Cascades{{}}, plan.Suns[0])
	frame.Scene.Max[0] = 1e30
	assert.Equal(t, Stats{}, p.Plan(frame).Stats, "a scene too large to measure")
}

func TestManyBoxesAreMergedNotLost(t *testing.T) {
	var boxes []aabb.Box
	for i := range 5000 {
		boxes = append(boxes, crate(float32(i%71), float32(i%3), float32(i/71))...)
	}
	var set boxSet
	set.fill(boxes)
	assert.LessOrEqual(t, len(set.boxes), maxBoxes)
	for i := range boxes {
		found := false
		for _, b := range set.near(boxes[i].Max, 0) {
			found = found || distance2(b, boxes[i].Min) == 0
		}
		require.True(t, found)
	}
}

func area(t Tile) image.Rectangle { return image.Rect(t.X, t.Y, t.X+t.Size, t.Y+t.Size) }

func BenchmarkPlan(b *testing.B) {
	for _, c := range []struct {
		name                  string
		moving, camera, crowd bool
	}{{"settled", false, false, false}, {"camera", false, true, false}, {"camera,dynamic", true, true, false}, {"camera,100 movers", false, true, true}} {
		b.Run(c.name, func(b *testing.B) {
			p, frame := planner(b, Config{}), overview()
			spots(p, 32, c.moving)
			for i := 0; i < 100 && c.crowd; i++ {
				frame.Movers = append(frame.Movers, crate(float32(i%10*3), 1, float32(i/10*3))...)
			}
			frame.MoversChanged = slices.Concat(frame.Movers, frame.Movers)
			p.Plan(frame)
			b.ReportAllocs()
			for b.Loop() {
				if c.camera {
					frame.Views[0].Height ^= 1
				}
				p.Plan(frame)
			}
		})
	}
}
