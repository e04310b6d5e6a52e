package decalfxgpu

import (
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/decalfx"
)

const wobble = `
struct Params {
    height: f32, // = 0.2
}
fn vertex(in: DecalVertex) -> vec3f {
    let lift = in.normal * params.height * (2.0 + sin(decal_time())) * image(vec2f(0.5), 0.0).r;
    return (lift + 0.1 * (in.decal.value + in.centre)) * in.decal.mask;
}`

// offsets returns what a vertex stage passes on for one listener.
func (r *rig) offsets(vertex string, listener int) (first, second []vec4) {
	var d drawing
	record(r, func(encoder *wgpu.CommandEncoder) {
		d = shot{rig: r, camera: headOn}.draw(encoder, vertex, "offsets", Slice{Layer: listener, Reaches: everything})
	})
	return d.read(r)
}

func farthest(a, b []vec4) (most float32) {
	for i := range a {
		most = max(most, apart(a[i], b[i]))
	}
	return most
}

func TestPreviousOffsetsAreTheLastFrames(t *testing.T) {
	const rounding = 1e-6
	r := newRig(t, plane(16, everything, vec3{}, vec3{2, 0, 0}, vec3{0, 2, 0}))
	r.effect = parse(t, wobble)
	other, pulse := parse(t, cut), parse(t, `fn source(in: DecalSample) -> vec4f { return vec4f(0.6 + 0.4 * sin(3.0 * decal_time())); }`)
	images := []*decalfx.Image{nil, solid(color.NRGBA{60, 0, 0, 255}), solid(color.NRGBA{120, 90, 0, 255}), solid(color.NRGBA{200, 0, 90, 255})}
	random := rand.New(rand.NewPCG(1, 2))
	projector := func() decalfx.Projector {
		return decalfx.Projector{
			WorldFromShape: box(vec3{2*random.Float32() - 1, 2*random.Float32() - 1, 0}, vec3{1, 1, 1}),
			Layers:         1 << random.IntN(3), EdgeFade: 0.5, Order: random.Int32N(3),
			Source: []decalfx.Source{{}, {Effect: pulse}, {Image: images[random.IntN(4)]}}[random.IntN(3)],
		}
	}
	frame := decalfx.Frame{Projectors: []decalfx.Projector{projector(), projector()}, Listeners: []decalfx.Listener{{Effect: r.effect}, {Layer: 1}}}
	var last [2][]vec4
	moves, stills := 0, 0
	for step := range 150 {
		edits := random.IntN(4)
		for range edits {
			i, l := random.IntN(len(frame.Projectors)), &frame.Listeners[random.IntN(2)]
			switch random.IntN(9) {
			case 0:
				frame.Projectors = append(frame.Projectors, projector())
			case 1:
				frame.Projectors = slices.Delete(frame.Projectors, i, min(i+1, len(frame.Projectors)-1))
			case 2:
				frame.Projectors[i] = projector()
			case 3:
				l.Params, l.MaxMove = l.Params.With("height", random.Float32()), random.Float32()
			case 4:
				l.Layer = random.IntN(2)
			case 5:
				l.Image = images[random.IntN(4)]
			case 6:
				l.Effect = []*decalfx.Effect{nil, other, r.effect, r.effect, r.effect}[random.IntN(5)]
			default:
				frame.Seconds += 0.3
			}
		}
		on := step%15 != 9
		r.KeepPrevious(on)
		require.NoError(t, r.Set(frame))
		if edits == 0 || !on {
			require.False(t, r.Moved())
			stills++
		}
		for i, l := range frame.Listeners {
			if l.Effect != r.effect {
				last[i] = nil
				continue
			}
			now, _ := r.offsets("offset_now", i)
			before, after := r.offsets("offset_before", i)
			want := last[i]
			if want == nil || !on {
				want = now
			}
			require.Less(t, farthest(want, before), float32(rounding), "step %d, listener %d", step, i)
			require.Less(t, farthest(now, after), float32(rounding), "step %d, listener %d", step, i)
			if farthest(want, now) > 0 {
				require.True(t, r.Moved())
				moves++
			}
			last[i] = now
		}
	}
	require.Greater(t, moves, 40)
	require.Greater(t, stills, 20)
}

func TestOnlyWhatVertexHooksHearIsKept(t *testing.T) {
	plain, keeping := newDecals(t), newDecals(t)
	keeping.KeepPrevious(true)
	frame := decalfx.Frame{
		Projectors: field(2, 2, 1),
		Listeners:  []decalfx.Listener{{Effect: parse(t, swell)}, {Effect: parse(t, cut), Layer: 1}},
	}
	extraBytes := func(moved bool) int {
		before := keeping.BytesUploaded() - plain.BytesUploaded()
		require.NoError(t, plain.Set(frame))
		require.NoError(t, keeping.Set(frame))
		require.Equal(t, moved, keeping.Moved())
		return int(keeping.BytesUploaded() - plain.BytesUploaded() - before)
	}
	require.Zero(t, extraBytes(false))
	frame.Seconds++
	frame.Projectors[1].WorldFromShape[12]++
	require.Zero(t, extraBytes(false), "the hook reads no time, and another layer has moved")
	frame.Projectors[0].WorldFromShape[12]++
	require.Positive(t, extraBytes(true))
	require.Equal(t, 32, extraBytes(false), "the headers alone")
	frame.Listeners[0].Effect = parse(t, wobble)
	require.Zero(t, extraBytes(false), "a new effect has no past")
	frame.Seconds++
	require.Equal(t, 16, extraBytes(true), "the previous time")
}

func TestAnImageOutlastsItsFrame(t *testing.T) {
	r := newRig(t, plane(1, 1, vec3{}, vec3{2, 0, 0}, vec3{0, 2, 0}))
	r.effect = parse(t, `fn vertex(in: DecalVertex) -> vec3f { return image(vec2f(0.5), 0.0).rgb; }`)
	r.KeepPrevious(true)
	for _, c := range []color.NRGBA{{255, 0, 0, 255}, {0, 255, 0, 255}} {
		r.set(decalfx.Listener{Image: solid(c)}, decalfx.Projector{WorldFromShape: box(vec3{}, vec3{3, 3, 3}), Layers: 1})
	}
	before, now := r.offsets("offset_before", 0)
	require.Less(t, apart(vec4{1, 0, 0}, before[headOnPixel(0, 0)]), float32(1e-3))
	require.Less(t, apart(vec4{0, 1, 0}, now[headOnPixel(0, 0)]), float32(1e-3))
}
