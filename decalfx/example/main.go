// Example cuts one hole through two balls, ripples a third, paints a visible decal on the floor and
// sketches a part of the scene, and writes the picture.
//
//	go run ./example [-o FILE.png]
package main

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/effects"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/demo"
)

func main() {
	demo.Main("decalfx.png", func(scope *gpu.Scope) *image.RGBA { return render(scope, compose(), image.Pt(960, 540)) })
}

// The frame's listeners. Each hears the layer of the same number.
const (
	cutting = iota
	rippling
	sketching
)

func compose() decalfx.Frame {
	cutout, displace, sketch := demo.Must(effects.Get("cutout")), demo.Must(effects.Get("displace")), demo.Must(effects.Get("sketch"))
	place := func(x, y, z, radius float32) mgl32.Mat4 {
		return mgl32.Translate3D(x, y, z).Mul4(mgl32.Scale3D(radius, radius, radius))
	}
	return decalfx.Frame{
		Listeners: []decalfx.Listener{
			cutting:   {Effect: cutout, Layer: cutting, Params: decalfx.Params{}.With("grid", 9).With("rim", 0.15)},
			rippling:  {Effect: displace, Layer: rippling, Params: decalfx.Params{}.With("rings", 5).With("ripple", 0.04)},
			sketching: {Effect: sketch, Layer: sketching},
		},
		Projectors: []decalfx.Projector{
			{
				WorldFromShape: place(-2.1, 1.2, 0.7, 1.4), Shape: decalfx.Sphere, EdgeFade: 0.8,
				Layers: 1 << cutting, Source: decalfx.Source{UVs: true},
			},
			{WorldFromShape: place(1.2, 1.7, 0.5, 1.5), Shape: decalfx.Sphere, EdgeFade: 0.6, Layers: 1 << rippling},
			{WorldFromShape: place(4, 0.6, 0.4, 1.9), Shape: decalfx.Sphere, EdgeFade: 0.2, Layers: 1 << sketching},
			{
				WorldFromShape: place(-0.3, 0, 2.2, 0.9).Mul4(mgl32.HomogRotate3DX(-math.Pi / 2)), Shape: decalfx.Sphere, EdgeFade: 0.05,
				Source: decalfx.Source{UVs: true, Color: mgl32.Vec4{0.9, 0.7, 0.3, 1}}, Paint: decalfx.Paint{Color: true},
			},
		},
	}
}
