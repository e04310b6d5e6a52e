package shadowatlas

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/camera"
)

func sunny(t *testing.T, config Config) *Planner {
	p := planner(t, config)
	p.SetSun(0, mgl32.Vec3{1, -2, 0.5})
	return p
}

// texelAt returns the side of the texels that shade a point, or +Inf if none do.
func texelAt(c Cascades, point mgl32.Vec3) float32 {
	for _, f := range c.faces {
		x, y := point.Sub(f.Origin).Dot(f.Right)-f.Centre[0], point.Sub(f.Origin).Dot(f.Up)-f.Centre[1]
		if f != (cascade{}) && max(mgl32.Abs(x), mgl32.Abs(y)) <= cascadeCore {
			return 1 / min(f.Right.Len(), f.Up.Len()) / (float32(c.Word.Tile().Size/int(c.columns))/2 - border)
		}
	}
	return float32(math.Inf(1))
}

func flat(side, height float32) aabb.Box {
	return aabb.Box{Min: mgl32.Vec3{-side / 2, 0, -side / 2}, Max: mgl32.Vec3{side / 2, height, side / 2}}
}

// Where a point falls in its texel must depend on neither the camera nor the scene's bounds.
func TestCascadesKeepTheirTexelGrid(t *testing.T) {
	p, scene := sunny(t, Config{SunDistance: 250}), flat(1000, 10) // no cascade holds it all
	var first Cascades
	draws := 0
	for step := range 200 {
		if step%70 == 69 {
			scene.Max[0] += 33.3
		}
		eye, turn := mgl32.Vec3{float32(step) * 0.013, 2, 0}, float64(step)/300
		plan := p.Plan(Frame{Scene: scene, Views: looking(eye, eye.Add(mgl32.Vec3{float32(math.Sin(turn)), -0.2, float32(math.Cos(turn))}))})
		now := plan.Suns[0][0]
		if draws += len(plan.Draws); step == 0 {
			first = now
		}
		for i, c := range now.faces {
			require.Equal(t, first.faces[i].Right, c.Right)
			texels := float64(c.Origin.Sub(first.faces[i].Origin).Dot(c.Right)) * float64(now.Word.Tile().Size/4-border)
			require.InDelta(t, math.Round(texels), texels, 0.02)
		}
	}
	assert.Greater(t, draws, 4)
	assert.Less(t, draws, 50)
}

func TestAnOrthographicViewIsSharpOnAWideGround(t *testing.T) {
	const height = 10
	p, first := sunny(t, Config{}), float32(0)
	for step := range 100 {
		at := mgl32.Vec3{float32(step), 0, 0}
		views := looking(at.Add(mgl32.Vec3{1, 1, 1}.Mul(20+3*float32(step))), at)
		views[0].Camera.ClipFromView = camera.Orthographic(height, height/2, 0, 1000, camera.Reversed)
		sun := p.Plan(Frame{Scene: flat(1000, 10), Views: views}).Suns[0][0]
		for _, offset := range []mgl32.Vec3{{}, {-6, 0, -6}, {6, 0, 6}, {7, 0, -7}, {10, 10, 10}} {
			require.Less(t, texelAt(sun, at.Add(offset)), 2*float32(height)/1080, "two pixels, at %v", offset)
		}
		if step == 0 {
			first = texelAt(sun, at)
		}
		require.Equal(t, first, texelAt(sun, at), "the scale jumped")
	}
}

func TestShadowsReachFartherInATallScene(t *testing.T) {
	near, far := mgl32.Vec3{0, 0, -3}, mgl32.Vec3{0, 0, -1500}
	frame := Frame{Scene: flat(5000, 250), Views: looking(mgl32.Vec3{0, 2, 0}, far)}
	frame.Views[0].Camera.ClipFromView = camera.Perspective(1, 16.0/9, 0.1, float32(math.Inf(1)), camera.Reversed)
	sun := sunny(t, Config{}).Plan(frame).Suns[0][0]
	assert.Less(t, texelAt(sun, near), float32(0.012))
	assert.Less(t, texelAt(sun, far), float32(4))
	assert.Greater(t, texelAt(sunny(t, Config{SunDistance: 250}).Plan(frame).Suns[0][0], far), float32(math.MaxFloat32))
}

func TestShadowsReachAcrossALowTown(t *testing.T) {
	near, far := mgl32.Vec3{0, 0, -3}, mgl32.Vec3{0, 0, -1000}
	frame := Frame{Scene: flat(2000, 20), Views: looking(mgl32.Vec3{0, 2, 0}, far)}
	frame.Views[0].Camera.ClipFromView = camera.Perspective(1, 16.0/9, 0.1, float32(math.Inf(1)), camera.Reversed)
	sun := sunny(t, Config{}).Plan(frame).Suns[0][0]
	assert.Less(t, texelAt(sun, near), float32(0.012))
	assert.Less(t, texelAt(sun, far), float32(4))
}

func TestShadowsReachAcrossALandscapeAndStaySharpNearBy(t *testing.T) {
	near, far := mgl32.Vec3{0, 0, -3}, mgl32.Vec3{0, 0, -15000}
	p := sunny(t, Config{})
	// The cascades change in number and in shape, and back.
	for _, height := range []float32{10, 800, 10, 800} {
		frame := Frame{Scene: flat(40*height, height), Views: looking(mgl32.Vec3{0, 2, 0}, far)}
		frame.Views[0].Camera.ClipFromView = camera.Perspective(1, 16.0/9, 0.1, float32(math.Inf(1)), camera.Reversed)
		plan := p.Plan(frame)
		assert.Less(t, texelAt(plan.Suns[0][0], near), float32(0.016))
		if height == 10 {
			assert.Len(t, plan.Draws, usualCascades)
		} else {
			assert.Len(t, plan.Draws, maxCascades)
			assert.Less(t, texelAt(plan.Suns[0][0], far), float32(40))
		}
	}
}

func TestAPostponedCascadeIsReadAsItWasDrawn(t *testing.T) {
	p, drawn, read := sunny(t, Config{Budget: 1}), map[image.Rectangle]mgl32.Vec3{}, 0
	for step := range 30 {
		eye := mgl32.Vec3{3 * float32(step), 2, 0}
		frame := Frame{Scene: flat(1000, 10), Views: looking(eye, eye.Add(mgl32.Vec3{0, 0, 1}))}
		frame.Views[0].Height >>= step / 15 * 3 // which moves it to another tile
		plan := p.Plan(frame)
		for _, d := range plan.Draws {
			drawn[d.Viewport] = d.Origin
		}
		for i, c := range plan.Suns[0][0].faces {
			if word := plan.Suns[0][0].Word; word != 0 {
				require.Equal(t, drawn[sunLayout.viewport(word.Tile(), i)], c.Origin, "step %d", step)
				read++
			}
		}
	}
	assert.Greater(t, read, 80)
}

func TestATurningSunIsFollowedToWithinATexel(t *testing.T) {
	const steps, height = 200, 10
	direction := func(step int) mgl32.Vec3 { return mgl32.Vec3{0.5 + 1e-4*float32(step), -1, 0.3}.Normalize() }
	p, draws := planner(t, Config{}), 0
	frame := Frame{Scene: flat(100, height), Views: looking(mgl32.Vec3{0, 2, 0}, mgl32.Vec3{0, 2, -1})}
	for step := range steps {
		p.SetSun(0, direction(step))
		plan := p.Plan(frame)
		draws += len(plan.Draws)
		sun, ray := plan.Suns[0][0], direction(step).Mul(-height/direction(step).Y())
		for _, c := range sun.faces {
			// The ends of the longest ray should fall in the same place.
			texels := mgl32.Vec2{ray.Dot(c.Right), ray.Dot(c.Up)}.Len() * float32(sun.Word.Tile().Size/4)
			require.Less(t, texels, float32(1.01), "step %d", step)
		}
	}
	assert.Less(t, draws, steps)

	fresh := planner(t, Config{})
	fresh.SetSun(0, direction(steps-1))
	assert.Equal(t, fresh.Plan(frame).Suns, p.Plan(frame).Suns, "once it stops")
	assert.Empty(t, p.Plan(frame).Draws)
}
