package decalfxgpu

import (
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu/camera"
)

func painted(size int, at func(x, y int) color.NRGBA) image.Image {
	picture := image.NewNRGBA(image.Rect(0, 0, size, size))
	for i := range size * size {
		picture.SetNRGBA(i%size, i/size, at(i%size, i/size))
	}
	return picture
}

func solid(c color.NRGBA) *decalfx.Image {
	return decalfx.NewDataImage(painted(1, func(int, int) color.NRGBA { return c }))
}

// Two pixels that straddle a depth edge are far apart in UVs. A level chosen from that difference
// would be the image's mean, and draw a line of it.
func TestImagesLeaveNoOutlineAtDepthEdges(t *testing.T) {
	halves := decalfx.NewImage(painted(64, func(x, _ int) color.NRGBA { return color.NRGBA{R: uint8(255 * (x / 32)), A: 255} }))
	r := newRig(t, wall(1, vec3{0.1, 0.1, 2}, 0.4, 0.4), wall(1, vec3{0, 0, -2}, 9, 9))
	// It looks sideways, so U follows the depth: black in front, and red behind.
	r.set(decalfx.Listener{}, decalfx.Projector{
		WorldFromShape: mgl32.HomogRotate3DY(mgl32.DegToRad(90)).Mul4(mgl32.Scale3D(4, 30, 30)), Layers: 1, Source: decalfx.Source{Image: halves},
	})
	s := r.shot(looking(vec3{0, 0, 5}, vec3{}, camera.Perspective(0.8, 1, 0.1, 50, camera.Reversed)))
	positions, _ := s.render("still", "facts")
	for _, r.noObjects = range []bool{false, true} {
		read, _ := s.render("still", "read_and_query")
		for i, got := range read {
			require.Less(t, apart(vec4{float32(word(positions[i][2] < 0)), 0, 0, 1}, got), float32(1e-3), "pixel %d,%d", i%side, i/side)
		}
	}
}

func TestImagesAreFilteredAndKeepToTheirRegion(t *testing.T) {
	// The left half is stripes too fine to see. The right is blue, but its lower part is see-through green.
	sheet := decalfx.NewImage(painted(decalfx.ImageSize, func(x, y int) color.NRGBA {
		switch {
		case x < decalfx.ImageSize/2:
			return color.NRGBA{R: uint8(255 * (x / 2 % 2)), A: 255}
		case y < decalfx.ImageSize/2:
			return color.NRGBA{B: 188, A: 255}
		}
		return color.NRGBA{G: 255}
	}))
	r := newRig(t, wall(1, vec3{}, 2, 2))
	s := r.shot(headOn)
	project := func(region vec4) (read, queried []vec4) {
		r.set(decalfx.Listener{}, decalfx.Projector{
			WorldFromShape: box(vec3{}, vec3{1.97, 1.97, 1}), Layers: 1, Source: decalfx.Source{Image: sheet, Region: region},
		})
		return s.render("still", "read_and_query")
	}
	read, queried := project(vec4{0, 0, 0.5, 1})
	for i := range read {
		require.Less(t, max(apart(vec4{0.5, 0, 0, 1}, read[i]), apart(read[i], queried[i])), float32(0.01), "pixel %d: %v", i, read[i])
	}
	read, _ = project(vec4{0.5, 0, 1, 1})
	for i, got := range read {
		require.Less(t, max(got[0], got[1]), float32(0.01), "pixel %d: %v", i, got)
	}
	assert.Less(t, apart(vec4{0, 0, 0.503, 1}, read[headOnPixel(0, 1)]), float32(0.005))
	assert.Zero(t, read[headOnPixel(0, -1)])
}

func TestImagesKeepTheirPlacesAsOthersComeAndGo(t *testing.T) {
	images := []*decalfx.Image{solid(color.NRGBA{R: 255, A: 255}), solid(color.NRGBA{G: 255, A: 255}), solid(color.NRGBA{B: 255, A: 255})}
	r := newRig(t, wall(1, vec3{}, 2, 2))
	s := r.shot(headOn)
	for _, pair := range [][2]int{{0, 0}, {1, 0}, {2, 0}, {2, 1}, {0, 1}} {
		var projectors []decalfx.Projector
		for i, which := range pair {
			projectors = append(projectors, decalfx.Projector{
				WorldFromShape: mgl32.Translate3D(float32(2*i-1), 0, 0), Layers: 1, Source: decalfx.Source{Image: images[which]},
			})
		}
		r.set(decalfx.Listener{}, projectors...)
		read, _ := s.render("still", "read_and_query")
		for i, which := range pair {
			want := vec4{3: 1}
			want[which] = 1
			assert.Less(t, apart(want, read[headOnPixel(float32(2*i-1), 0)]), float32(1e-3), pair)
		}
	}
	assert.Len(t, r.images.held, 2)
}

func TestSourceHooksWriteTheirOwnData(t *testing.T) {
	depth := parse(t, `struct Params { gain: f32, // = 0.25
		}
		fn source(in: DecalSample) -> vec4f { return vec4f(in.local.z, params.gain, decal_time(), 0.5); }`)
	plain := parse(t, `fn source(in: DecalSample) -> vec4f { return vec4f(0.0, 7.0, 0.0, 1.0); }`)
	at := func(x float32, source decalfx.Source) decalfx.Projector {
		return decalfx.Projector{WorldFromShape: box(vec3{x, 0, -0.5}, vec3{0.4, 1, 1}), Layers: 1, Source: source}
	}
	r := newRig(t, wall(1, vec3{}, 2, 2))
	s := r.shot(headOn)
	frame := decalfx.Frame{Projectors: []decalfx.Projector{
		at(-1, decalfx.Source{Effect: depth}), at(0, decalfx.Source{Effect: plain}),
		at(1, decalfx.Source{Effect: depth, Params: decalfx.Params{}.With("gain", 0.75)}),
	}}
	for _, frame.Seconds = range []float32{0.125, 0.625} {
		require.NoError(t, r.Set(frame))
		assert.EqualValues(t, 2, r.ShaderGeneration())
		read, queried := s.render("still", "read_and_query")
		for x, want := range map[float32]vec4{-1: {0.5, 0.25, frame.Seconds, 0.5}, 0: {0, 1, 0, 1}, 1: {0.5, 0.75, frame.Seconds, 0.5}} {
			assert.Less(t, max(apart(want, read[headOnPixel(x, 0)]), apart(want, queried[headOnPixel(x, 0)])), float32(1e-4), x)
		}
	}
}

func TestOnlyVisibleDecalsPaint(t *testing.T) {
	r := newRig(t, wall(1, vec3{}, 2, 2))
	at := func(x float32) mgl32.Mat4 { return box(vec3{x, 0, 0}, vec3{0.4, 1, 1}) }
	red := decalfx.Source{Color: vec4{1, 0, 0, 1}}
	r.set(decalfx.Listener{},
		decalfx.Projector{WorldFromShape: at(-1.5), Source: red, Layers: 1},
		decalfx.Projector{WorldFromShape: at(-0.5), Source: red, Paint: decalfx.Paint{Color: true, Roughness: 1}, Fade: 0.5},
		decalfx.Projector{WorldFromShape: at(0.5), Source: red, Paint: decalfx.Paint{Normals: solid(color.NRGBA{128, 218, 218, 255})}},
		decalfx.Projector{WorldFromShape: at(1.5), Source: red, Paint: decalfx.Paint{Color: true}, Reaches: 2})
	colors, normals := shot{rig: r, camera: headOn}.render("still", "shade")
	grey, flat := vec4{0.5, 0.5, 0.5, 1}, vec4{0, 0, 1, 0.5}
	for x, want := range map[float32][2]vec4{
		-1.5: {grey, flat}, -0.5: {{0.75, 0.25, 0.25, 1}, {0, 0, 1, 0.75}}, 0.5: {grey, {0, 0.707, 0.707, 0.5}}, 1.5: {grey, flat},
	} {
		i := headOnPixel(x, 0)
		assert.Less(t, max(apart(want[0], colors[i]), apart(want[1], normals[i])), float32(0.01), "%v: %v %v", x, colors[i], normals[i])
	}
}
