package render

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/shadowatlas"
)

var white = mgl32.Vec3{1, 1, 1}

// All tests share a renderer, as compiling its shaders takes longer than they do. Each frame replaces the last.
var sharedRenderer *Renderer

func renderer(t *testing.T) *Renderer {
	t.Helper()
	if sharedRenderer == nil {
		var err error
		sharedRenderer, err = New(gputest.Device(t), Config{Shadows: shadowatlas.Config{Size: 2048}})
		require.NoError(t, err)
	}
	return sharedRenderer
}

// headOn returns a frame whose camera sees the square from -1 to 1 of the plane z = 0.
func headOn(side int) *Frame {
	return &Frame{Width: side, Height: side, Views: []View{{
		Camera: asset.Camera{HalfHeight: 1, Far: 20}, Transform: asset.At(0, 0, 10), Rect: image.Rect(0, 0, side, side), Layers: AllLayers,
	}}}
}

func modelOf(mesh *asset.Mesh, material *asset.Material) *asset.Model {
	return &asset.Model{Nodes: []asset.Node{
		{Parent: asset.NoParent, Transform: asset.At(0, 0, 0), Parts: []asset.Part{{Mesh: mesh, Material: material}}},
	}}
}

func (f *Frame) draw(mesh *asset.Mesh, material *asset.Material, at asset.Transform) *Frame {
	f.Draws = append(f.Draws, Draw{ID: ID(len(f.Draws)), Model: modelOf(mesh, material), Transform: at.Matrix(), Layers: 1})
	return f
}

func (f *Frame) shine(light asset.Light, at asset.Transform) *Frame {
	f.Lights = append(f.Lights, Light{ID: ID(len(f.Lights)), Light: light, Transform: at.Matrix()})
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
	r := renderer(t)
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
