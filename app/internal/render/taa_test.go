package render_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/ui"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu/gputest"
)

var cuts uint64

// temporal gives a frame's views TAA, with no history.
func temporal(f *Frame) *Frame {
	cuts++
	for i := range f.Views {
		f.Views[i].AA, f.Views[i].Cut = command.AATemporal, cuts
	}
	return f
}

func glowing(color mgl32.Vec3) *asset.Material {
	m := matte(mgl32.Vec3{})
	m.Emissive = color
	return m
}

// play renders live frames, each after a change if there is one, and returns the last.
func play(t *testing.T, f *Frame, frames int, change func(frame int)) picture {
	t.Helper()
	for i := range frames {
		if change != nil {
			change(i)
		}
		require.NoError(t, renderer(t).Render(f))
	}
	radiance, err := renderer(t).Radiance()
	require.NoError(t, err)
	shown, err := renderer(t).Picture()
	require.NoError(t, err)
	gputest.KeepOnFailure(t, "live", shown)
	return picture{radiance}
}

const taaSide = 48

// railing is a dim wall behind slanting bars, of a width in pixels. It also returns each pixel's mean over n x n samples.
func railing(width float64, look func(mgl32.Vec3) *asset.Material) (f *Frame, exact func(pan float64, n int) []float64) {
	const pixel, apart, angle = 2.0 / taaSide, 0.4, 0.15
	f = temporal(headOn(taaSide)).draw(asset.Quad(), look(white.Mul(0.2)), asset.At(0, 0, -1).Scaled(40, 40, 1))
	bar := look(white.Mul(0.7))
	for i := -8; i <= 8; i++ {
		at := asset.At(apart*float32(i), 0, 0).Scaled(float32(width*pixel), 9, 1)
		at.Rotation = mgl32.QuatRotate(angle, pureBlue)
		f.draw(asset.Quad(), bar, at)
	}
	return f, func(pan float64, n int) (means []float64) {
		for i := range taaSide * taaSide {
			sum := 0.0
			for k := range n * n {
				across, down := (float64(k%n)+(float64(k/n)+0.5)/float64(n))/float64(n), (float64(k/n)+(float64(k%n)+0.5)/float64(n))/float64(n)
				x, y := pan+(float64(i%taaSide)+across)*pixel-1, 1-(float64(i/taaSide)+down)*pixel
				if sum += 0.2; math.Abs(math.Remainder(x+y*math.Tan(angle), apart))*math.Cos(angle) < width*pixel/2 {
					sum += 0.5
				}
			}
			means = append(means, sum/float64(n*n))
		}
		return means
	}
}

func (p picture) reds() (values []float64) {
	for _, pixel := range p.Pixels {
		values = append(values, float64(pixel[0]))
	}
	return values
}

func apart(a, b []float64) (distance float64) {
	for i := range a {
		distance = math.Hypot(distance, a[i]-b[i])
	}
	return distance
}

func TestLiveFramesApproachEachPixelsMean(t *testing.T) {
	for name, c := range map[string]struct {
		width, pan float64 // in pixels, and pixels a frame
		look       func(mgl32.Vec3) *asset.Material
		scale      float32
		most       float64 // of the error of one sample a pixel
	}{
		"bars":                {2.2, 0, glowing, 1, 0.3},
		"unlit bars":          {2.2, 0, unlit, 1, 0.3},
		"wires":               {0.3, 0, glowing, 1, 0.35},
		"a slow pan":          {2.2, 0.13, glowing, 1, 0.6},
		"a fast pan":          {2.2, 0.61, glowing, 1, 0.6},
		"upscaled from half":  {3, 0, glowing, 0.5, 0.6},
		"upscaled and panned": {3, 0.3, glowing, 0.7, 0.9},
	} {
		const frames = 64
		f, exact := railing(c.width, c.look)
		f.Views[0].Scale = c.scale
		pan := func(frame int) float64 { return c.pan * float64(frame) * 2 / taaSide }
		got := play(t, f, frames, func(frame int) { f.Views[0].Transform.Position[0] = float32(pan(frame)) })
		want := exact(pan(frames-1), 8)
		share := apart(got.reds(), want) / apart(exact(pan(frames-1), 1), want)
		t.Logf("%s: %.2f", name, share)
		assert.Less(t, share, c.most, name)
	}
}

func TestAStillPictureIsAsSmoothAsALiveOne(t *testing.T) {
	f, exact := railing(2.2, glowing)
	want := exact(0, 8)
	assert.Less(t, apart(develop(t, f, 1).reds(), want), apart(play(t, f, 100, nil).reds(), want))
}

// Each case slides a bright square over the bars, by 3 pixels a frame. Where it has passed, nothing of it is left.
func TestNothingLeavesATrail(t *testing.T) {
	const frames, step, half = 24, 6.0 / taaSide, 0.25
	square := func(x float32) asset.Transform { return asset.At(x, 0, 1).Scaled(2*half, 2*half, 1) }
	drawn := func(m *asset.Material) func(*Frame) func(float32) {
		return func(f *Frame) func(float32) {
			f.draw(asset.Quad(), m, wall)
			return func(x float32) { f.Draws[len(f.Draws)-1].Transform = square(x).Matrix() }
		}
	}
	projected := func(f *Frame) func(float32) {
		return func(x float32) {
			f.Projectors = []decalfx.Projector{box(0, asset.At(x, 0, 0).Scaled(half, half, 3))}
			f.Projectors[0].Source.Color = mgl32.Vec4{0.3, 0.3, 0.3, 1}
		}
	}
	pane := glowing(white)
	pane.AlphaMode, pane.BaseColor[3] = asset.Blend, 0.4
	light := effectOf("light", `fn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface {
		var after = before;
		after.emissive += in.decal.value * in.decal.mask;
		return after;
	}`)
	for name, prepare := range map[string]func(*Frame) func(x float32){
		"a mover":           drawn(glowing(white)),
		"a blended surface": drawn(pane),
		"a billboard": func(f *Frame) func(float32) {
			e := card(mgl32.Vec3{0, 0, 1}, 2*half, white.Vec4(0.5))
			e.Local = true
			f.withCards(t, e)
			return func(x float32) { f.ParticleEffects[0].Offset[0] = x }
		},
		"an effect on a surface": func(f *Frame) func(float32) {
			for _, d := range f.Draws[:2] {
				d.Model.Nodes[0].Parts[0].Material.Effects = []decalfx.Listener{{Effect: light}}
			}
			return projected(f)
		},
	} {
		f, exact := railing(2.2, glowing)
		move, want := prepare(f), exact(0, 4)
		got := play(t, f, frames, func(frame int) { move(0.5 - step*float32(frames-1-frame)) })
		// The square ends at the columns 30 to 41, and the rows 18 to 29.
		column := func(x int) (excess float64) {
			for y := 19; y < 29; y++ {
				excess += (float64(got.at(x, y)[0]) - want[y*taaSide+x]) / 10
			}
			return excess
		}
		inside := column(36)
		require.Greater(t, inside, 0.1, name)
		// Over three columns, the bars' own aliasing mostly cancels.
		for x := 1; x < 28; x++ {
			assert.InDelta(t, 0, (column(x-1)+column(x)+column(x+1))/3, 0.05, "%s leaves a trail about column %d", name, x)
		}
		assert.Less(t, column(29), 0.6*inside, "%s: its back lags", name)
		assert.Greater(t, column(40), 0.6*inside, "%s: its front lags", name)
	}
}

func TestACutOrAResizeDropsTheHistory(t *testing.T) {
	for name, breakOff := range map[string]func(*Frame){
		"a cut":    func(f *Frame) { temporal(f) },
		"a resize": func(f *Frame) { f.Views[0].Rect.Max.X-- },
	} {
		after := func(earlierLayers uint32) picture {
			f, _ := railing(2.2, glowing)
			f.Views[0].Layers = earlierLayers
			play(t, f, 8, nil)
			f.Views[0].Layers = command.AllLayers
			breakOff(f)
			return play(t, f, 1, nil)
		}
		assert.Equal(t, after(1<<9).reds(), after(command.AllLayers).reds(), name)
	}
}

func TestUIIsNeitherJitteredNorScaled(t *testing.T) {
	f, _ := railing(2.2, glowing)
	f.Views[0].Scale, f.Views[0].UI = 0.5, []ui.Element{{Position: mgl32.Vec2{5, 5}, Size: mgl32.Vec2{1, 9}, Color: mgl32.Vec4{0, 1, 0, 1}}}
	for range 5 {
		f.Views[0].Transform.Position[0] += 0.1
		shown := live(t, renderer(t), f)
		require.Equal(t, color.RGBA{0, 255, 0, 255}, shown.RGBAAt(5, 8))
		for _, beside := range []color.RGBA{shown.RGBAAt(4, 8), shown.RGBAAt(6, 8)} {
			require.InDelta(t, beside.R, beside.G, 1)
		}
	}
}

func TestUpscaledTexturesKeepTheirDetail(t *testing.T) {
	stripes := image.NewNRGBA(image.Rect(0, 0, taaSide, taaSide))
	for i := range taaSide * taaSide {
		stripes.Set(i%taaSide, i/taaSide, color.Gray{uint8(255 * (i % taaSide / 3 % 2))})
	}
	m := glowing(white)
	// Lavapipe's anisotropic filter blurs even what is magnified.
	m.EmissiveMap = asset.Map{Image: stripes, Sampler: asset.Sampler{NearestMip: true}}
	contrast := func(scale float32, raster command.Raster) float32 {
		f := temporal(headOn(taaSide)).draw(asset.Quad(), m, wall)
		f.Views[0].Scale, f.Raster = scale, raster
		got := play(t, f, 24, nil)
		return got.at(22, 20)[0] - got.at(25, 20)[0]
	}
	for _, raster := range []command.Raster{command.RasterHardware, command.RasterCompute} {
		assert.Greater(t, contrast(0.5, raster), float32(0.9), raster)
	}
}

// The stripes are two pixels wide. Along them the map is squeezed four times as much as across.
func TestSlantedTexturesKeepTheirDetailWithNoAnisotropicFilter(t *testing.T) {
	stripes := image.NewNRGBA(image.Rect(0, 0, taaSide, 4*taaSide))
	for i := range 4 * taaSide * taaSide {
		stripes.Set(i%taaSide, i/taaSide, color.Gray{uint8(255 * (i % taaSide / 2 % 2))})
	}
	m := glowing(white)
	m.EmissiveMap = asset.Map{Image: stripes}
	for _, raster := range []command.Raster{command.RasterHardware, command.RasterCompute} {
		f := temporal(headOn(taaSide)).draw(asset.Quad(), m, wall)
		f.Raster = raster
		got := play(t, f, 24, nil)
		assert.Greater(t, got.at(22, 20)[0]-got.at(20, 20)[0], float32(0.5), raster)
	}
}

func TestTAAOffCostsNothing(t *testing.T) {
	f := temporal(headOn(8)).draw(asset.Quad(), matte(white), wall)
	assert.Subset(t, passesOf(t, f), []string{"motion", "taa"})
	f.Disable = command.Post
	for _, pass := range []string{"motion", "taa", "unlit", "previous"} {
		assert.NotContains(t, passesOf(t, f), pass)
	}
}

// A sharp corner, and a wire, keep their history while no sample meets them. Both start to move against an empty sky.
func TestWhatStartsToMoveLeavesNoSpecks(t *testing.T) {
	const rest, step = 20, 0.5 // 5 pixels
	diamond := mgl32.Scale3D(0.7, 1.5, 1).Mul4(mgl32.HomogRotate3DZ(math.Pi / 4))
	moveCamera := func(f *Frame) { f.Views[0].Transform.Position[0] -= step }
	for name, c := range map[string]struct {
		shape mgl32.Mat4
		move  func(*Frame)
	}{
		"corners, as the camera moves": {diamond, moveCamera},
		"a wire, as the camera moves":  {mgl32.Scale3D(0.04, 3, 1), moveCamera},
		"corners, as their mesh moves": {diamond, func(f *Frame) { f.Draws[0].Transform[12] += step }},
	} {
		f := temporal(headOn(taaSide)).draw(asset.Quad(), glowing(white), wall)
		f.Views[0].Camera, f.Draws[0].Transform = asset.Camera{FovY: 0.47, Near: 0.1}, c.shape
		got := play(t, f, rest+3, func(frame int) {
			if frame >= rest {
				c.move(f)
			}
		})
		var left, moved float32
		for i, pixel := range got.Pixels {
			if i%taaSide < 30 {
				left = max(left, pixel[0])
			} else {
				moved += pixel[0]
			}
		}
		assert.Less(t, left, float32(0.005), name)
		assert.True(t, moved > 0 || c.shape != diamond, name)
	}
}

func TestAWireThatRidesWithTheCameraIsSteady(t *testing.T) {
	f := temporal(headOn(taaSide)).draw(asset.Quad(), glowing(white), asset.At(0, 0, 0).Scaled(0.03, 3, 1))
	f.Views[0].Camera = asset.Camera{FovY: 0.47, Near: 0.1}
	ride := func(int) {
		f.Views[0].Transform.Position[0] += 0.2
		f.Draws[0].Transform[12] += 0.2
	}
	play(t, f, 32, ride)
	for range 8 {
		got := play(t, f, 1, ride)
		assert.InDelta(t, 0.3, got.at(23, 24)[0]+got.at(24, 24)[0], 0.1, "it is 0.3 pixels wide")
	}
}
