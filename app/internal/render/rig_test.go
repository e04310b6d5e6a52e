package render_test

import (
	"context"
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/still"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/shadowatlas"
)

var white = mgl32.Vec3{1, 1, 1}

// Frame has methods that build a scene.
type Frame command.Frame

var noGI = command.Lighting{GI: command.GIOff}

// Renderer renders live frames and still pictures.
type Renderer struct {
	*render.Renderer
	camera *still.Camera
}

func newRenderer(device *wgpu.Device, config render.Config) (*Renderer, error) {
	r, err := render.New(device, config)
	if err != nil {
		return nil, err
	}
	return &Renderer{r, still.New(r, still.Config{ProbesAStep: 4096, Rounds: 8})}, nil
}

func (r *Renderer) Render(f *Frame) error {
	live := r.Live()
	live.KeepRadiance = true
	return r.Renderer.Render((*command.Frame)(f), live)
}

func (r *Renderer) RenderStill(ctx context.Context, f *Frame, samples int) error {
	return r.camera.Render(ctx, (*command.Frame)(f), samples)
}

// All tests share a renderer, as compiling its shaders takes longer than they do. Each frame replaces the last.
var sharedRenderer *Renderer

func renderer(t *testing.T) *Renderer {
	t.Helper()
	if sharedRenderer == nil {
		var err error
		sharedRenderer, err = newRenderer(gputest.Device(t), render.Config{Shadows: shadowatlas.Config{Size: 2048}})
		require.NoError(t, err)
	}
	return sharedRenderer
}

// headOn returns a frame whose camera sees the square from -1 to 1 of the plane z = 0.
func headOn(side int) *Frame {
	return &Frame{Lighting: noGI, Width: side, Height: side, Views: []command.View{{
		Camera: asset.Camera{HalfHeight: 1, Far: 20}, Transform: asset.At(0, 0, 10), AA: command.AAFast, Rect: image.Rect(0, 0, side, side), Layers: command.AllLayers,
	}}}
}

func modelOf(mesh *asset.Mesh, material *asset.Material) *asset.Model {
	return &asset.Model{Nodes: []asset.Node{
		{Parent: asset.NoParent, Transform: asset.At(0, 0, 0), Parts: []asset.Part{{Mesh: mesh, Material: material}}},
	}}
}

func (f *Frame) draw(mesh *asset.Mesh, material *asset.Material, at asset.Transform) *Frame {
	f.Draws = append(f.Draws, command.Draw{ID: command.ID(len(f.Draws)), Model: modelOf(mesh, material), Transform: at.Matrix(), Layers: 1})
	return f
}

func (f *Frame) shine(light asset.Light, at asset.Transform) *Frame {
	f.Lights = append(f.Lights, command.Light{ID: command.ID(len(f.Lights)), Light: light, Transform: at.Matrix()})
	return f
}

// wall fills the view of headOn with a quad.
var wall = asset.At(0, 0, 0).Scaled(2, 2, 2)

func matte(color mgl32.Vec3) *asset.Material {
	m := asset.NewMaterial(color, 1)
	m.Specular = 0
	return m
}

func unlit(color mgl32.Vec3) *asset.Material {
	m := asset.NewMaterial(color, 1)
	m.Unlit = true
	return m
}

type picture struct{ asset.Radiance }

func (p picture) at(x, y int) mgl32.Vec3 { return p.Pixels[y*p.Width+x] }

func develop(t *testing.T, frame *Frame, samples int) picture {
	t.Helper()
	return renderer(t).develop(t, frame, samples)
}

func (r *Renderer) develop(t *testing.T, frame *Frame, samples int) picture {
	t.Helper()
	require.NoError(t, r.RenderStill(t.Context(), frame, samples))
	radiance, err := r.Radiance()
	require.NoError(t, err)
	shown, err := r.Picture()
	require.NoError(t, err)
	gputest.KeepOnFailure(t, "frame", shown)
	return picture{radiance}
}

// settle renders until the pre-exposure stands still, so that later pictures are rounded alike.
func settle(t *testing.T, frame *Frame) {
	t.Helper()
	require.NoError(t, renderer(t).RenderStill(t.Context(), frame, 1))
	for range 4 {
		require.NoError(t, renderer(t).Render(frame))
	}
}

// near checks each channel to within a share of the brightest one wanted.
func near(t *testing.T, want, got mgl32.Vec3, share float64, context ...any) {
	t.Helper()
	slack := share*float64(max(want[0], want[1], want[2])) + 1e-12
	for i := range want {
		if !(math.Abs(float64(want[i]-got[i])) <= slack) {
			t.Fatalf("want %v, got %v %v", want, got, context)
		}
	}
}
