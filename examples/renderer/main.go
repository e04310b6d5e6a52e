// Renderer is a small forward renderer with a device of its own and ordinary depth. Three libraries light it,
// one to a file: cluster in lamps.go, shadowatlas in shadows.go and sh in bounce.go. It writes renderer.png.
package main

import (
	"flag"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"runtime"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/demo"
)

const (
	width, height = 1200, 600
	// samples is how many rendered pixels, each way, make one of the picture's.
	samples = 2
)

func main() {
	path := flag.String("o", "renderer.png", "the picture to write")
	flag.Parse()
	scope := gpu.NewScope(openDevice())
	defer scope.Device().Release()
	defer scope.Release()
	radiance := newRenderer(scope, loggia()).picture(camera.View{
		ViewFromWorld: mgl32.LookAtV(mgl32.Vec3{1.2, 1.9, 5.6}, mgl32.Vec3{-0.4, 1.05, -3}, mgl32.Vec3{0, 1, 0}),
		ClipFromView:  camera.Perspective(0.8, float32(width)/height, 0.1, 100, camera.Ordinary),
	}, image.Pt(width, height).Mul(samples))
	file := demo.Must(os.Create(*path))
	demo.Check(png.Encode(file, develop(radiance)), file.Close())
}

// openDevice asks for no feature and no limit: these three libraries need none.
func openDevice() *wgpu.Device {
	const vulkan, metal = 1, 4
	descriptor := &wgpu.InstanceDescriptor{Backends: vulkan | metal} // never OpenGL
	if runtime.GOOS == "windows" {
		descriptor = nil // any other would make Direct3D 12 ignore an indirect draw's first instance
	}
	instance := wgpu.CreateInstance(descriptor)
	defer instance.Release()
	adapter := demo.Must(instance.RequestAdapter(nil))
	defer adapter.Release()
	return demo.Must(adapter.RequestDevice(nil))
}

// develop tone maps radiance, and averages each pixel's samples.
func develop(radiance []mgl32.Vec4) image.Image {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			var rgb [3]uint8
			for c := range rgb {
				sum := 0.0
				for s := range samples * samples {
					v := float64(radiance[(y*samples+s/samples)*width*samples+x*samples+s%samples][c])
					sum += min(1, v*(2.51*v+0.03)/(v*(2.43*v+0.59)+0.14)) // Narkowicz's fit to ACES
				}
				rgb[c] = uint8(255*math.Pow(sum/(samples*samples), 1/2.2) + 0.5)
			}
			picture.SetRGBA(x, y, color.RGBA{rgb[0], rgb[1], rgb[2], 255})
		}
	}
	return picture
}
