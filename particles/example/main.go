// Example plays a bonfire whose smoke is lit and casts a shadow, and writes the picture.
//
//	go run ./example [-o FILE.png]
package main

import (
	"errors"
	"flag"
	"image"
	"log"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gpuimage"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/particles/particlesgpu"
)

func main() {
	path := flag.String("o", "particles.png", "the picture to write")
	flag.Parse()
	err := gpuimage.SavePNG(*path, func(device *wgpu.Device) (*image.RGBA, error) { return render(device, fire(), 960, 540) })
	if err != nil {
		log.Fatal(err)
	}
}

func render(device *wgpu.Device, system *particles.System, width, height int) (*image.RGBA, error) {
	pool, err := particles.NewPool(particles.Config{})
	if err != nil {
		return nil, err
	}
	simulator, err := particlesgpu.New(device, pool)
	if err != nil {
		return nil, err
	}
	defer simulator.Release()
	billboards, err := particlesgpu.NewBillboards(simulator)
	if err != nil {
		return nil, err
	}
	defer billboards.Release()
	view, err := billboards.NewView()
	if err != nil {
		return nil, err
	}

	// The game's side: one command a tick. This effect begins as if it had burned for ten seconds.
	var clock particles.Clock
	effects := clock.Tick(nil, []particles.Command{{System: system.GUID, ID: 1, Playing: true, Spawning: true, Prewarm: 10}}, 1.0/60)

	// The renderer's side.
	ground := particles.PlaneCollider(mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})
	if err := errors.Join(pool.SetSystem(system), pool.SetColliders([]particles.Collider{ground}), pool.Update(effects)); err != nil {
		return nil, err
	}
	eye := camera.View{
		ViewFromWorld: mgl32.LookAt(1, 2.4, 9, 1.8, 2, 0, 0, 1, 0),
		ClipFromView:  camera.Perspective(0.75, float32(width)/float32(height), 0.1, 200, camera.Reversed),
	}
	sun := camera.View{
		ViewFromWorld: mgl32.LookAt(-3, 10, 5, 2, 2, 0, 0, 1, 0),
		ClipFromView:  camera.Orthographic(8, 8, 0, 40, camera.Reversed),
	}
	scope := gpu.NewScope(device)
	defer scope.Release()
	host := newHost(scope, eye, sun, width, height)
	err = gpu.Submit(device, "bonfire", func(encoder *wgpu.CommandEncoder) error {
		err := errors.Join(
			simulator.Simulate(encoder, nil, nil),
			billboards.Update(encoder),
			view.Fill(encoder, nil, eye, height, pool.Live()))
		if err != nil {
			return err
		}
		if err := host.drawShadows(encoder, billboards, sun.Frustum(), pool.Live()); err != nil {
			return err
		}
		return host.drawPicture(encoder, view)
	})
	simulator.Submitted()
	if err != nil {
		return nil, err
	}
	return gpuimage.Read(device, host.picture.Texture)
}
