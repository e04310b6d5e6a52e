// Command example draws spheres under a sky with a small sun: metal ones of rising roughness, and a
// matte one. It writes sky.png, or the file that its argument names.
package main

import (
	_ "embed"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/shgpu"
)

const width, height = 1280, 640

//go:embed spheres.wgsl
var spheres string

func main() {
	path := "sky.png"
	if len(os.Args) > 1 {
		path = os.Args[1]
	}
	if err := run(path); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Println("wrote", path)
}

func run(path string) error {
	context, err := gpu.Open(gpu.Config{})
	if err != nil {
		return err
	}
	defer context.Release()
	picture, err := draw(context.Device)
	if err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return png.Encode(file, picture)
}

func draw(device *wgpu.Device) (*image.RGBA, error) {
	sky, err := shgpu.NewSky(device, sh.SkyConfig{})
	if err != nil {
		return nil, err
	}
	defer sky.Release()

	scope := gpu.NewScope(device)
	defer scope.Release()
	const format = wgpu.TextureFormatRGBA8UnormSrgb
	target := scope.Target("picture", width, height, format, wgpu.TextureUsageRenderAttachment|wgpu.TextureUsageCopySrc)
	layout := scope.Layout("sky", shgpu.SkyLayoutEntries(0, wgpu.ShaderStageFragment))
	shader := scope.Shader("spheres", wgsl.Join(
		sh.SkyShader(wgsl.Slot{Group: 0, Binding: 0}),
		wgsl.Const("WIDTH", float32(width)), wgsl.Const("HEIGHT", float32(height)), wgsl.File("spheres.wgsl", spheres)))
	pipeline := scope.RenderPipeline(wgpu.RenderPipelineDescriptor{
		Label:     "spheres",
		Vertex:    wgpu.VertexState{Module: shader, EntryPoint: "cover"},
		Primitive: wgpu.PrimitiveState{Topology: wgpu.PrimitiveTopologyTriangleList},
		Fragment: &wgpu.FragmentState{
			Module: shader, EntryPoint: "shade",
			Targets: []wgpu.ColorTargetState{{Format: format, WriteMask: wgpu.ColorWriteMaskAll}},
		},
	}, layout)

	err = gpu.Submit(device, "frame", func(encoder *wgpu.CommandEncoder) error {
		if err := sky.Set(encoder, nil, evening()); err != nil {
			return err
		}
		group := scope.BindGroup("sky", layout, sky.Entries(0))
		if err := scope.Err(); err != nil {
			return err
		}
		pass := encoder.BeginRenderPass(&wgpu.RenderPassDescriptor{ColorAttachments: []wgpu.RenderPassColorAttachment{
			{View: target.View, LoadOp: wgpu.LoadOpClear, StoreOp: wgpu.StoreOpStore},
		}})
		pass.SetPipeline(pipeline)
		pass.SetBindGroup(0, group, nil)
		pass.Draw(3, 1, 0, 0)
		gpu.End(pass)
		return nil
	})
	if err != nil {
		return nil, err
	}
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	picture.Pix, err = gpu.ReadTexture[uint8](device, target.Texture, 0)
	return picture, err
}

// evening paints a sky over a chequered floor, with a sun of one pixel behind the viewer.
func evening() sh.Panorama {
	p := sh.Panorama{Width: 1024, Height: 512}
	horizon, zenith := mgl32.Vec3{0.75, 0.55, 0.42}, mgl32.Vec3{0.06, 0.14, 0.38}
	for y := range p.Height {
		radius, up := math.Sincos(math.Pi * (float64(y) + 0.5) / float64(p.Height))
		haze := float32(math.Exp(-5 * math.Abs(up)))
		for x := range p.Width {
			colour := zenith
			if up < 0 {
				right, ahead := math.Sincos(2 * math.Pi * (float64(x) + 0.5) / float64(p.Width))
				scale := math.Pi * radius / up
				checker := math.Tanh(40 * up * up * math.Sin(scale*right) * math.Sin(scale*ahead))
				colour = mgl32.Vec3{1, 0.9, 0.8}.Mul(float32(0.09 + 0.06*checker))
			}
			p.Pixels = append(p.Pixels, colour.Add(horizon.Sub(colour).Mul(haze)))
		}
	}
	p.Pixels[155*p.Width+128] = mgl32.Vec3{1, 0.8, 0.55}.Mul(80_000)
	return p
}
