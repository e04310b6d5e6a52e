package main

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/demo"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/shgpu"
	"github.com/sconce3d/sconce/sh/shgpu/gather"
	"github.com/sconce3d/sconce/sh/trace"
)

// bounce is all indirect light: the sky's, what bounces and what is reflected. It is traced from each pixel.
type bounce struct {
	sky    *shgpu.Sky
	tracer *shgpu.Tracer
	view   *gather.View
}

func newBounce(scope *gpu.Scope, s scene) bounce {
	b := bounce{sky: demo.Must(shgpu.NewSky(scope.Device(), sh.SkyConfig{})), tracer: demo.Must(shgpu.NewTracer(scope.Device(), tracedCopy(s)))}
	gatherer := demo.Must(gather.New(scope.Device(), b.sky))
	b.view = gatherer.NewView()
	for _, object := range []interface{ Release() }{b.view, gatherer, b.tracer, b.sky} {
		scope.Adopt(object)
	}
	demo.Submit(scope, func(encoder *wgpu.CommandEncoder) { demo.Check(b.sky.Set(encoder, nil, s.sky)) })
	return b
}

// tracedCopy gives the tracer the triangles and lights that the renderer draws.
func tracedCopy(s scene) *trace.Scene {
	traced := trace.NewScene()
	for _, solid := range s.solids {
		var mesh trace.Mesh
		for i, v := range solid {
			mesh.Positions, mesh.Normals, mesh.Indices = append(mesh.Positions, v.position), append(mesh.Normals, v.normal), append(mesh.Indices, uint32(i))
		}
		m := solid[0].material
		paint := trace.Material{Color: m.albedo.Vec4(1), Gloss: trace.Gloss{Roughness: 1 - m.polish, Metallic: m.metal, Specular: m.polish, Reflectance: 0.04 * m.polish}}
		demo.Must(traced.Add(trace.Instance{Mesh: demo.Must(traced.AddMesh(mesh)), Material: demo.Must(traced.AddMaterial(paint)), Transform: mgl32.Ident4()}))
	}
	for i, lamp := range s.lamps {
		demo.Check(traced.SetLamp(i, trace.Lamp{Position: lamp.position, Intensity: lamp.candela, Range: lamp.reach, Radius: s.lampRadius}))
	}
	demo.Check(traced.SetSun(0, trace.Sun{Direction: s.sunDirection, Illuminance: s.sunLux, Angle: s.sunAngle}))
	traced.Commit(true)
	return traced
}

// trace finds the light of the surfaces that a camera has drawn. A still picture asks for many frames' rays at once.
// A game would leave out Rounds and Cut.
func (b bounce) trace(encoder *wgpu.CommandEncoder, eye camera.View, size image.Point, depth, normals gpu.Target) {
	demo.Check(b.tracer.Upload(encoder, nil))
	demo.Check(b.view.Gather(encoder, nil, gather.Frame{Tracer: b.tracer, Camera: eye, Size: size, Depth: depth.View, Normals: normals.View, Rounds: 16, Cut: true}))
}
