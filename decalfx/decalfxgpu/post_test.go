package decalfxgpu

import (
	"math/rand/v2"
	"testing"

	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
)

// post runs every listener of a frame on a picture, and returns what it becomes.
func post[T uint8 | uint16](r *rig, frame decalfx.Frame, before [][4]T, picture Picture) [][4]T {
	data, format := wgpu.ToBytes(before), linearFormat
	if len(data) == 4*len(before) {
		format = encodedFormat
	}
	picture.Color = r.scope.Target("picture", side, side, format, passUsage|wgpu.TextureUsageCopySrc|wgpu.TextureUsageCopyDst)
	r.queue.WriteTexture(picture.Color.Texture.AsImageCopy(), data,
		&wgpu.TexelCopyBufferLayout{BytesPerRow: uint32(len(data) / side), RowsPerImage: side}, &wgpu.Extent3D{Width: side, Height: side, DepthOrArrayLayers: 1})
	require.NoError(r, r.Set(frame))
	s := r.shot(headOn)
	record(r, func(encoder *wgpu.CommandEncoder) {
		s.project(encoder)
		picture.Depth = s.draw(encoder, "still", "facts", Slice{Reaches: everything}).depth.View
		for i := range frame.Listeners {
			require.NoError(r, s.view.Post(encoder, nil, i, picture))
		}
	})
	return gputest.ReadTexture[[4]T](r, picture.Color.Texture, 0)
}

func noise[T uint8 | uint16](limit int) [][4]T {
	r := rand.New(rand.NewPCG(1, 2))
	texels := make([][4]T, side*side)
	for i := range 4 * len(texels) {
		texels[i/4][i%4] = T(r.IntN(limit))
	}
	return texels
}

// Half floats.
const half0, half1, half2, half4, halfInfinity = 0, 0x3c00, 0x4000, 0x4400, 0x7c00

var disc = decalfx.Projector{WorldFromShape: box(vec3{}, vec3{1.5, 1.5, 1.5}), Shape: decalfx.Sphere, Layers: 1}

func TestPostChangesOnlyWhatItsMaskShows(t *testing.T) {
	r := newRig(t, wall(1, vec3{}, 2, 2), wall(2, vec3{1, 0, 1}, 1, 2))
	green := parse(t, `fn post(in: DecalPixel) -> vec3f { return vec3f(f32(in.hidden), 1.0, 0.0); }`)
	for _, through := range []bool{false, true} {
		frame := decalfx.Frame{Projectors: []decalfx.Projector{disc}, Listeners: []decalfx.Listener{
			{Effect: green, ShowThrough: through}, {Effect: green, Layer: 5},
			{Effect: parse(t, `fn post(in: DecalPixel) -> vec3f { return vec3f(bitcast<f32>(0x7fc00000u + u32(in.pixel.x))); }`)},
		}}
		linear, encoded := noise[uint16](halfInfinity), noise[uint8](256)
		gotLinear, gotEncoded := post(r, frame, linear, Picture{}), post(r, frame, encoded, Picture{})
		for i := range linear {
			x, y := (float32(i%side)+0.5)/16-2, (float32(i/side)+0.5)/16-2
			if hidden := word(x > 0); x*x+y*y < 1.5*1.5 && (through || hidden == 0) {
				linear[i], encoded[i] = [4]uint16{half1 * uint16(hidden), half1, 0, linear[i][3]}, [4]uint8{255 * uint8(hidden), 255, 0, encoded[i][3]}
			}
			require.Equal(t, linear[i], gotLinear[i], "pixel %d,%d", i%side, i/side)
			require.Equal(t, encoded[i], gotEncoded[i], "pixel %d,%d", i%side, i/side)
		}
	}
}

func TestPostEffectsApplyInOrderToTheUnchangedPicture(t *testing.T) {
	r := newRig(t, wall(1, vec3{}, 2, 2))
	shift := parse(t, `struct Params { by: vec2f }
		fn post(in: DecalPixel) -> vec3f { return decal_picture(in.pixel + params.by); }`)
	before := noise[uint8](256)
	after := post(r, decalfx.Frame{Projectors: []decalfx.Projector{disc}, Listeners: []decalfx.Listener{
		{Effect: shift, Params: decalfx.Params{}.With("by", -9, 0)}, {Effect: shift, Params: decalfx.Params{}.With("by", 0, 2)},
	}}, before, Picture{})
	for x := 16; x < 48; x++ {
		require.InDeltaSlice(t, before[34*side+x-9][:3], after[32*side+x][:3], 1)
	}
}

func TestPostBlendsExposedLinearColour(t *testing.T) {
	r := newRig(t, wall(1, vec3{}, 2, 2))
	faded := disc
	faded.Fade = 0.5
	frame := decalfx.Frame{Projectors: []decalfx.Projector{faded}, Listeners: []decalfx.Listener{
		{Effect: parse(t, `fn post(in: DecalPixel) -> vec3f { return vec3f(1.0, 0.0, in.color.r); }`)},
	}}
	middle := headOnPixel(0, 0)
	assert.InDeltaSlice(t, []uint8{188, 0, 0}, post(r, frame, make([][4]uint8, side*side), Picture{})[middle][:3], 1)

	before := make([][4]uint16, side*side)
	before[middle] = [4]uint16{half0, half4, half2}
	exposure := r.scope.BufferWith("exposure", gpu.Bytes(&[2]float32{1: 0.25}), wgpu.BufferUsageCopySrc)
	after := post(r, frame, before, Picture{Exposure: exposure, ExposureOffset: 4})
	assert.InDeltaSlice(t, []uint16{half2, half2, half1}, after[middle][:3], 1)
}

func TestPostHooksSeeTheGeometry(t *testing.T) {
	r := newRig(t, plane(1, 1, vec3{}, vec3{3, 0, -3}, vec3{0, 3, 0}), wall(2, vec3{0, 1, 2}, 2, 1))
	// Each channel is lit if what the hook is told is right.
	frame := decalfx.Frame{Projectors: []decalfx.Projector{disc}, Listeners: []decalfx.Listener{{ShowThrough: true, Effect: parse(t, `
		fn post(in: DecalPixel) -> vec3f {
			let xy = (in.pixel / in.size - 0.5) * vec2f(4.0, -4.0);
			let slanted = normalize(vec3f(1.0, 0.0, 1.0));
			let z = select(-xy.x, 2.0, xy.y > 0.0);
			let normal = select(slanted, vec3f(0.0, 0.0, 1.0), xy.y > 0.0);
			return vec3f(vec3f(
				distance(in.position, vec3f(xy, -xy.x)) + distance(in.normal, slanted) + abs(decal_receiver_distance(in.pixel) - 5.0 - xy.x),
				distance(decal_position(in.pixel), vec3f(xy, z)) + distance(decal_normal(in.pixel), normal),
				abs(decal_distance(in.pixel) - 5.0 + z) + distance(decal_pixel(in.position, vec3f()).xy, in.pixel),
			) < vec3f(2e-3));
		}`)}}}
	after := post(r, frame, make([][4]uint8, side*side), Picture{})
	for v := float32(-0.8); v < 0.8; v += 0.05 {
		require.Equal(t, [4]uint8{255, 255, 255}, after[headOnPixel(v, v)], v)
	}
}

func TestPostNamesWhatIsWrong(t *testing.T) {
	r := newRig(t, wall(1, vec3{}, 2, 2))
	broken := parse(t, "fn post(in: DecalPixel) -> vec3f { return oops; }")
	require.NoError(t, r.Set(decalfx.Frame{Projectors: []decalfx.Projector{disc}, Listeners: []decalfx.Listener{{Effect: parse(t, cut)}, {Effect: broken}}}))
	s := r.shot(headOn)
	record(t, func(encoder *wgpu.CommandEncoder) {
		s.project(encoder)
		d := s.draw(encoder, "still", "facts", Slice{})
		picture := func(size int) Picture {
			return Picture{Color: r.scope.Target("picture", size, size, linearFormat, passUsage), Depth: d.depth.View}
		}
		assert.ErrorContains(t, s.view.Post(encoder, nil, 2, picture(side)), "no listener 2")
		assert.ErrorContains(t, s.view.Post(encoder, nil, 0, picture(side)), "has no fn post")
		assert.ErrorContains(t, s.view.Post(encoder, nil, 1, picture(side)), "mine.wgsl:1:")
		assert.ErrorContains(t, s.view.Post(encoder, nil, 1, picture(8)), "is 8x8")
		assert.ErrorContains(t, s.view.Post(encoder, nil, 1, Picture{Color: d.targets[0], Depth: d.depth.View}), "rgba16float or rgba8unorm")
	})
}
