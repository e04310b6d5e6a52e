package particlesgpu_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/particles/particlesgpu"
)

func ExampleSimulator() {
	context, err := gpu.Open(gpu.Config{})
	check(err)
	defer context.Release()
	device := context.Device

	drops := &particles.System{GUID: particles.NewGUID(), Emitters: []particles.Emitter{{
		Rate: 10, Lifetime: particles.Range{Min: 2, Max: 2}, Gravity: mgl32.Vec3{0, -10, 0},
	}}}
	pool, err := particles.NewPool(particles.Config{Slots: 1024})
	check(err)
	check(pool.SetSystem(drops))
	simulator, err := particlesgpu.New(device, pool)
	check(err)
	defer simulator.Release()

	check(pool.Update([]particles.Effect{{System: drops.GUID, ID: 1, Time: 0.95, SpawnTime: 0.95}}))
	check(gpu.Submit(device, "frame", func(encoder *wgpu.CommandEncoder) error { return simulator.Simulate(encoder, nil, nil) }))
	simulator.Submitted()
	gpu.Wait(device) // in place of a few more frames
	fmt.Println(simulator.Alive(), "alive")
	// Output: 10 alive
}

// A camera that looks away has no billboards to draw.
func ExampleBillboards() {
	context, err := gpu.Open(gpu.Config{})
	check(err)
	defer context.Release()
	device := context.Device

	drops := &particles.System{GUID: particles.NewGUID(), Emitters: []particles.Emitter{{
		Rate: 10, Lifetime: particles.Range{Min: 2, Max: 2}, Gravity: mgl32.Vec3{0, -10, 0},
	}}}
	pool, err := particles.NewPool(particles.Config{Slots: 1024})
	check(err)
	check(pool.SetSystem(drops))
	simulator, err := particlesgpu.New(device, pool)
	check(err)
	defer simulator.Release()
	billboards, err := particlesgpu.NewBillboards(simulator)
	check(err)
	defer billboards.Release()
	view, err := billboards.NewView()
	check(err)

	for _, z := range []float32{-10, 10} {
		check(pool.Update([]particles.Effect{{System: drops.GUID, ID: 1, Time: 0.95, SpawnTime: 0.95}}))
		eye := camera.View{ViewFromWorld: mgl32.Translate3D(0, 0, z), ClipFromView: camera.Perspective(1, 1, 0.1, 100, camera.Reversed)}
		check(gpu.Submit(device, "frame", func(encoder *wgpu.CommandEncoder) error {
			check(simulator.Simulate(encoder, nil, nil))
			check(billboards.Update(encoder))
			// After this, call view.Draw with a pipeline made of particles.BillboardShader.
			return view.Fill(encoder, nil, eye, 64, pool.Live())
		}))
		simulator.Submitted()
		fmt.Println("empty:", view.Empty())
	}
	// Output:
	// empty: false
	// empty: true
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
