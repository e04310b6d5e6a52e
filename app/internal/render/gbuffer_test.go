package render_test

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/particle"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/particles"
)

// stillLife has every kind of surface, some mirrored, before a floor that reaches behind the camera.
func stillLife(seed uint64) *Frame {
	random := rand.New(rand.NewPCG(seed, 1))
	spread := func(reach float32) float32 { return (2*random.Float32() - 1) * reach }
	bumps := imageOf(2, color.NRGBA{90, 128, 230, 255}, color.NRGBA{160, 90, 230, 255}, color.NRGBA{128, 170, 230, 255}, color.NRGBA{128, 128, 255, 255})
	level := asset.Sampler{NoMipmaps: true} // lavapipe gives four pixels one level, even across an edge
	materials := make([]*asset.Material, 6)
	for i := range materials {
		materials[i] = asset.NewMaterial(mgl32.Vec3{0.9, 0.3 + 0.1*float32(i), 0.5}, 0.6)
	}
	materials[0].BaseColorMap, materials[0].DoubleSided = asset.Map{Image: quarters, Sampler: level}, true
	materials[1].NormalMap, materials[1].DoubleSided = asset.Map{Image: bumps, Sampler: level}, true
	materials[2].Emissive, materials[2].Metallic = mgl32.Vec3{0.1, 0, 0.2}, 0.5
	materials[3].BaseColorMap, materials[3].AlphaMode = asset.Map{Image: quarters, Sampler: level}, asset.Mask
	materials[4].BaseColor[3], materials[4].AlphaMode = 0.5, asset.Blend
	faceted, tinted := asset.Sphere(6), asset.Cube()
	faceted.Normals, faceted.Tangents = nil, nil
	for range tinted.Positions {
		tinted.Colors = append(tinted.Colors, mgl32.Vec4{random.Float32(), random.Float32(), 1, 1})
	}
	meshes := []*asset.Mesh{asset.Quad(), asset.Sphere(24), faceted, tinted, asset.Torus(16, 0.3)}

	frame := &Frame{Lighting: noGI, Width: 61, Height: 47, Disable: command.Shadows, Sky: asset.UniformSky([3]float32{0.2, 0.2, 0.2}), Views: []command.View{{
		Camera: asset.Camera{FovY: 1, Near: 0.1}, Transform: asset.At(0, 0, 5), AA: command.AAFast, Rect: image.Rect(0, 0, 61, 47), Layers: command.AllLayers,
	}}}
	frame.draw(asset.Cube(), materials[5], asset.At(0, -2, 0).Scaled(100, 1, 100))
	for i := range 30 {
		at := asset.At(spread(3), spread(1.5), spread(2)).Scaled(float32(1-i%7/5*2), 1, 1.5)
		at.Rotation = mgl32.QuatRotate(spread(3), mgl32.Vec3{spread(1), spread(1), 1}.Normalize())
		frame.draw(meshes[i%len(meshes)], materials[i%len(materials)], at)
	}
	return frame.shine(asset.Light{Kind: asset.Point, Color: white, Intensity: 30}, asset.At(2, 3, 5))
}

func TestComputeDrawsWhatTheHardwareDraws(t *testing.T) {
	frame := stillLife(1)
	unshadowed := differInCompute(t, frame)
	// Rounding can move an edge across a pixel's centre, or a texel's.
	few := frame.Width * frame.Height / 200
	require.LessOrEqual(t, len(unshadowed), few)

	frame.shine(slantingSun, asset.At(0, 0, 0).Turned(0.5, -0.9)).Disable = 0
	inShadows := slices.DeleteFunc(differInCompute(t, frame), func(pixel int) bool { return slices.Contains(unshadowed, pixel) })
	require.LessOrEqual(t, len(inShadows), few)
}

// Each pixel has a material of its own, whose factors are its own too, and whose maps take turns with others.
func TestMaterialsThatDifferInTheirFactorsAndMapsShareADispatch(t *testing.T) {
	const side, sets = 10, 13
	var shades [sets]*image.NRGBA
	for i := range shades {
		shades[i] = imageOf(1, color.NRGBA{255, 255, uint8(255 - 12*i), 255})
	}
	blue := func(i int) float32 { return asset.SRGB(uint32(255 - 12*(i%sets)))[2] }
	// A bind group has eleven maps.
	for maps, dispatches := range map[int]int{1: 2, 2: 3} {
		frame, want := headOn(side), make([]mgl32.Vec3, side*side)
		frame.Raster, frame.Views[0].AA = command.RasterCompute, command.AAOff
		for i := range want {
			x, y := (float32(i%side)+0.5)/side, (float32(i/side)+0.5)/side
			m := matte(mgl32.Vec3{})
			m.Emissive, m.EmissiveMap, want[i] = mgl32.Vec3{x, y, 1}, asset.Map{Image: shades[i%sets]}, mgl32.Vec3{x, y, blue(i)}
			if maps == 2 {
				m.BaseColorMap = asset.Map{Image: shades[(i+5)%sets]}
			}
			frame.draw(asset.Quad(), m, asset.At(2*x-1, 1-2*y, 0).Scaled(2.0/side, 2.0/side, 1))
		}
		for i, pixel := range develop(t, frame, 1).Pixels {
			near(t, want[i], pixel, 0.02, maps, i)
		}
		require.Equal(t, dispatches, renderer(t).Counters().DrawCalls)
	}
}

func TestComputeRunsEffectsAsTheHardwareDoes(t *testing.T) {
	// Only a fragment stage can run this one, and draw a billboard.
	stripes := effectOf("stripes", `fn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface {
		if fwidth(in.position.y) > 1e-6 && fract(4.0 * in.position.y) < 0.5 { discard; }
		return before;
	}`)
	smoke := card(mgl32.Vec3{3, 0.6, 3}, 0.5, white.Vec4(1))
	smoke.Shadows = true
	frame := headOn(48).draw(asset.Quad(), matte(white), wall).
		draw(sheet(4), with(matte(pureRed), decalfx.Listener{Effect: holes}, shoving(1, 0.2, 0, 0)), asset.At(0.3, -0.4, 0.6)).
		draw(asset.Quad(), with(matte(pureGreen), decalfx.Listener{Effect: stripes, Everywhere: true}), asset.At(0.7, 0.6, 0.2).Scaled(0.5, 0.7, 1)).
		project(box(0, asset.At(0.3, -0.4, 0.6).Scaled(0.2, 0.2, 0.2)), box(1, asset.At(0.8, -0.4, 0.6).Scaled(0.1, 1, 0.2))).
		shine(slantingSun, fromTheRight).withCards(t, smoke)
	require.LessOrEqual(t, len(differInCompute(t, frame)), 48*48/200)
}

func TestComputePaintsAFilm(t *testing.T) {
	paint := decalfx.Projector{WorldFromShape: asset.At(1, 0, 1).Scaled(1, 2, 0.5).Matrix(), Paint: decalfx.Paint{Color: true}, Source: decalfx.Source{Color: pureGreen.Vec4(1)}}
	frame := headOn(8).draw(asset.Quad(), unlit(pureBlue), wall).draw(asset.Quad(), film(pureRed, 0.5), asset.At(0, 0, 1).Scaled(3, 3, 1)).project(paint)
	require.Empty(t, differInCompute(t, frame))
	got := develop(t, frame, 1)
	near(t, mgl32.Vec3{0.5, 0, 0.5}, got.at(2, 4), 0.01)
	require.Greater(t, got.at(6, 4)[1], float32(0.49))
}

func TestMeshParticlesAndPostEffectsNeedNoHardwarePass(t *testing.T) {
	r, emitter := renderer(t), card(mgl32.Vec3{0.3, 0, 0.4}, 0.4, white.Vec4(1))
	emitter.Mesh, emitter.Billboard, emitter.Shadows = "cube", particles.Billboard{}, true
	system := &particles.System{GUID: particles.GUID{0xc0, 0x3b}, Emitters: []particles.Emitter{emitter}}
	require.NoError(t, r.Particles().Add(system, []particle.Look{{Model: modelOf(asset.Cube(), matte(pureRed))}}))
	defer r.Particles().Remove(system.GUID)
	frame := headOn(24).draw(asset.Quad(), matte(white), wall).shine(slantingSun, fromTheRight).project(box(0, asset.At(-0.6, 0.6, 0).Scaled(0.25, 0.25, 0.1))).bare()
	frame.ParticleEffects, frame.ParticleLayers = []particles.Effect{{System: system.GUID, ID: 1, Time: 0.5, SpawnTime: 0.5}}, []uint32{1}
	frame.PostEffects = []command.PostEffect{flooding(0, pureGreen)}
	require.Empty(t, differInCompute(t, frame))

	require.NoError(t, r.Time(render.TimePasses))
	defer func() { require.NoError(t, r.Time(render.TimeNothing)) }()
	shown := live(t, r, frame)
	cube, flooded := shown.RGBAAt(15, 12), shown.RGBAAt(4, 4)
	require.True(t, cube.R/4 > cube.B && flooded.G/4 > flooded.R, "%v and %v", cube, flooded)
	r.Wait()
	require.NotEmpty(t, r.Passes())
	for _, pass := range r.Passes() {
		require.NotContains(t, []string{"depth", "gbuffer"}, pass.Name)
	}
}

// differInCompute lists the pixels that depend on the rasteriser.
func differInCompute(t *testing.T, frame *Frame) (differing []int) {
	frame.Raster = command.RasterHardware
	want := develop(t, frame, 1)
	frame.Raster = command.RasterCompute
	got := develop(t, frame, 1)
	for i, pixel := range want.Pixels {
		if !(got.Pixels[i].Sub(pixel).Len() <= 0.02*pixel.Len()) {
			differing = append(differing, i)
		}
	}
	return differing
}

func TestComputeFiltersAMapThatIsFarAway(t *testing.T) {
	m, repeat := unlit(white), mgl32.Scale2D(37, 37)
	black, bright := color.NRGBA{A: 255}, color.NRGBA{255, 255, 255, 255}
	m.BaseColorMap = asset.Map{Image: imageOf(2, black, bright, bright, black), Transform: &repeat}
	frame := headOn(16).draw(asset.Quad(), m, wall)
	frame.Raster = command.RasterCompute
	for _, pixel := range develop(t, frame, 1).Pixels {
		near(t, white.Mul(0.5), pixel, 0.02)
	}
}

func TestNothingPopsInWhenTheCameraCutsOrAWallMoves(t *testing.T) {
	for _, raster := range []command.Raster{command.RasterHardware, command.RasterCompute} {
		frame := stillLife(2).draw(asset.Cube(), matte(white), asset.At(0, 0, 3).Scaled(9, 9, 0.1))
		screen, eye := &frame.Draws[len(frame.Draws)-1], &frame.Views[0]
		frame.Raster, eye.Debug = raster, command.DebugNormal
		picture := func(disable command.Feature) *image.RGBA {
			frame.Disable = command.Shadows | disable
			require.NoError(t, renderer(t).Render(frame))
			shown, err := renderer(t).Picture()
			require.NoError(t, err)
			return shown
		}
		for step, change := range []func(){
			func() { screen.Transform = asset.At(4, 0, 3).Scaled(8, 9, 0.1).Matrix() },
			func() { eye.Transform = asset.At(3, 0.5, 2.5) },
		} {
			for range 3 {
				picture(0)
			}
			if step == 0 {
				renderer(t).Wait()
				require.LessOrEqual(t, renderer(t).Counters().InstancesDrawn, 3, "the wall hides the rest")
			}
			change()
			require.Equal(t, picture(0), picture(command.Culling), "raster %d, step %d", raster, step)
		}
	}
}

func TestASmallSecondaryViewCullsWhatIsHiddenOnlyAmongManyTriangles(t *testing.T) {
	target, ball := &asset.Target{Width: 8, Height: 8}, asset.Sphere(64)
	screen := unlit(white)
	screen.BaseColorMap = asset.Map{Target: target}
	for _, balls := range []int{2, 80} {
		frame := headOn(8).draw(asset.Quad(), screen, wall).draw(asset.Cube(), screen, asset.At(50, 0, 3).Scaled(9, 9, 0.1))
		for range balls {
			frame.draw(ball, screen, asset.At(50, 0, 0))
		}
		frame.Views = slices.Repeat(frame.Views, 2)
		frame.Views[1].ID, frame.Views[1].Target, frame.Views[1].Transform.Position[0] = 1, target, 50
		for range 4 {
			require.NoError(t, renderer(t).Render(frame))
			renderer(t).Wait()
		}
		require.Equal(t, map[int]int{2: 4, 80: 2}[balls], renderer(t).Counters().InstancesDrawn, "%d balls", balls)
	}
}

func TestOcclusionCullingRestsWhileAllIsSeenAndResumesBehindAWall(t *testing.T) {
	const cubes = 30
	for _, raster := range []command.Raster{command.RasterHardware, command.RasterCompute} {
		frame, grey := headOn(48), matte(white)
		for i := range cubes {
			frame.draw(asset.Cube(), grey, asset.At(float32(i%6)*0.3-0.75, float32(i/6)*0.3-0.6, 0).Scaled(0.2, 0.2, 0.2))
		}
		frame.draw(asset.Cube(), grey, asset.At(0, 0, -3).Scaled(9, 9, 0.1))
		frame.Raster, frame.Disable, frame.Views[0].Debug = raster, command.Shadows, command.DebugNormal
		after := func(frames int) (drawn int, picture *image.RGBA) {
			for range frames {
				require.NoError(t, renderer(t).Render(frame))
				renderer(t).Wait()
			}
			picture, err := renderer(t).Picture()
			require.NoError(t, err)
			return renderer(t).Counters().InstancesDrawn, picture
		}
		_, culled := after(4)
		calls := renderer(t).Counters().DrawCalls
		_, rested := after(12)
		require.Equal(t, culled, rested, "raster %d", raster)
		if raster == command.RasterHardware {
			require.Equal(t, []int{2 * (cubes + 1), cubes + 1}, []int{calls, renderer(t).Counters().DrawCalls}, "a draw for each mesh and phase")
		}

		frame.Draws[cubes].Transform = asset.At(0, 0, 3).Scaled(9, 9, 0.1).Matrix()
		drawn, _ := after(3)
		require.Equal(t, cubes+1, drawn, "raster %d: it still rests", raster)
		drawn, _ = after(64)
		require.Equal(t, 1, drawn, "raster %d", raster)
	}
}
