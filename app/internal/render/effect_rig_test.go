package render_test

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/decalfx"
)

func effectOf(name, text string) *decalfx.Effect {
	effect, err := decalfx.ParseEffect(name, text)
	if err != nil {
		panic(err)
	}
	return effect
}

// The effects are plain enough that their results have closed forms.
var (
	holes = effectOf("holes", `fn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface {
		if in.decal.mask > 0.5 { discard; }
		return before;
	}`)
	shove = effectOf("shove", `struct Params {
		by: vec3f,
		speed: vec3f,
	}
	fn vertex(in: DecalVertex) -> vec3f { return (params.by + params.speed * sin(decal_time())) * in.decal.mask; }`)
	dye = effectOf("dye", `fn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface {
		var after = before;
		after.color += in.decal.value * in.decal.mask;
		return after;
	}`)
	flood = effectOf("flood", `struct Params {
		keep: f32,
		add: vec3f,
	}
	fn post(in: DecalPixel) -> vec3f { return in.color * params.keep + params.add; }`)
)

var pureRed, pureGreen, pureBlue = mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}

func shoving(layer int, x, y, z float32) decalfx.Listener {
	return decalfx.Listener{Effect: shove, Layer: layer, Params: decalfx.Params{}.With("by", x, y, z), MaxMove: mgl32.Vec3{x, y, z}.Len()}
}

func flooding(keep float32, add mgl32.Vec3) command.PostEffect {
	return command.PostEffect{Listener: decalfx.Listener{Effect: flood, Params: decalfx.Params{}.With("keep", keep).With("add", add[:]...)}}
}

func with(m *asset.Material, effects ...decalfx.Listener) *asset.Material {
	m.Effects = effects
	return m
}

// box is a projector that writes to a layer, and reaches the objects of [Frame.draw].
func box(layer int, at asset.Transform) decalfx.Projector {
	return decalfx.Projector{WorldFromShape: at.Matrix(), Layers: 1 << layer, Reaches: 1}
}

func (f *Frame) project(projectors ...decalfx.Projector) *Frame {
	f.Projectors = append(f.Projectors, projectors...)
	return f
}

// bare fixes the exposure, and leaves out all that mixes pixels.
func (f *Frame) bare() *Frame {
	f.Disable |= command.Post
	for i := range f.Views {
		f.Views[i].Exposure, f.Views[i].Look = new(float32), command.DefaultLook
		f.Views[i].Look.ToneMap = command.ToneMapNeutral
	}
	return f
}

// Of headOn's view.
var (
	middleHalf = asset.At(0, 0, 0).Scaled(0.5, 0.5, 2)
	rightHalf  = asset.At(1, 0, 0).Scaled(1, 2, 2)
)

// sheet is a [asset.Quad] of some squares a side, which share no vertices.
func sheet(squares int) *asset.Mesh {
	mesh, quad := &asset.Mesh{}, asset.Quad()
	for i := range squares * squares {
		for _, index := range quad.Indices {
			mesh.Indices = append(mesh.Indices, uint32(len(mesh.Positions))+index)
		}
		for _, p := range quad.Positions {
			at := p.Add(mgl32.Vec3{float32(i%squares) + 0.5, float32(i/squares) + 0.5}).Mul(1 / float32(squares))
			mesh.Positions, mesh.Normals = append(mesh.Positions, at.Sub(mgl32.Vec3{0.5, 0.5})), append(mesh.Normals, pureBlue)
		}
	}
	return mesh
}

// live renders one frame as a window would.
func live(t *testing.T, r *Renderer, frame *Frame) *image.RGBA {
	t.Helper()
	require.NoError(t, r.Render(frame))
	require.Empty(t, r.ShaderErrors())
	shown, err := r.Picture()
	require.NoError(t, err)
	return shown
}

// inside reports whether a pixel of headOn's view is in a rectangle about a point.
func inside(i, side int, x, y, halfWidth, halfHeight float64) bool {
	at := onWall(i%side, i/side, side)
	return at[0] > x-halfWidth && at[0] < x+halfWidth && at[1] > y-halfHeight && at[1] < y+halfHeight
}

// passesOf names the passes of a frame.
func passesOf(t *testing.T, frame *Frame) (names []string) {
	t.Helper()
	r := renderer(t)
	require.NoError(t, r.Time(render.TimePasses))
	defer func() { require.NoError(t, r.Time(render.TimeNothing)) }()
	require.NoError(t, r.Render(frame))
	r.Wait()
	for _, pass := range r.Passes() {
		names = append(names, pass.Name)
	}
	require.Contains(t, names, "gbuffer")
	return names
}
