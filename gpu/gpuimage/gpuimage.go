// Package gpuimage turns what a GPU drew into a picture, for small programs and tests.
package gpuimage

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

// Read waits for the GPU and returns the first level and layer of an rgba8unorm or rgba8unorm-srgb
// texture, which needs CopySrc usage.
func Read(device *wgpu.Device, source *wgpu.Texture) (*image.RGBA, error) {
	if format := source.GetFormat(); format != wgpu.TextureFormatRGBA8Unorm && format != wgpu.TextureFormatRGBA8UnormSrgb {
		return nil, fmt.Errorf("gpuimage: the texture is %v, not rgba8unorm or rgba8unorm-srgb", format)
	}
	pixels, err := gpu.ReadTexture[byte](device, source, 0)
	if err != nil {
		return nil, err
	}
	width, height := int(source.GetWidth()), int(source.GetHeight())
	return &image.RGBA{Pix: pixels[:4*width*height], Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}, nil
}

// SavePNG opens a device, and writes the picture that draw makes with it. If draw fails, no file is touched.
func SavePNG(path string, draw func(*wgpu.Device) (*image.RGBA, error)) error {
	context, err := gpu.Open(gpu.Config{})
	if err != nil {
		return err
	}
	defer context.Release()
	picture, err := draw(context.Device)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o666)
}
