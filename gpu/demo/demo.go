// Package demo is the boilerplate of a small program that draws one picture, such as a library's example. Its
// functions panic on an error, which [Main] turns into a message. A renderer needs none of it.
package demo

import (
	"errors"
	"flag"
	"image"
	"log"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gpuimage"
)

// Main opens a device, and saves what draw makes with it as a PNG: at path, unless the flag -o gives another.
func Main(path string, draw func(*gpu.Scope) *image.RGBA) {
	flag.StringVar(&path, "o", path, "the picture to write")
	flag.Parse()
	err := gpuimage.SavePNG(path, func(device *wgpu.Device) (picture *image.RGBA, err error) {
		scope := gpu.NewScope(device)
		defer scope.Release()
		defer catch(&err)
		return draw(scope), nil
	})
	if err != nil {
		log.Fatal(err)
	}
}

type failure struct{ error }

func catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case failure:
		*err = r.error
	default:
		panic(r)
	}
}

// Check panics if there is an error.
func Check(errs ...error) {
	if err := errors.Join(errs...); err != nil {
		panic(failure{err})
	}
}

// Must returns a call's value, or panics with its error.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// Submit checks the scope's error, and then calls [gpu.Submit].
func Submit(scope *gpu.Scope, record func(*wgpu.CommandEncoder)) {
	Check(scope.Err())
	Check(gpu.Submit(scope.Device(), "demo", func(encoder *wgpu.CommandEncoder) error {
		record(encoder)
		return scope.Err()
	}))
}

// Uniform returns the entry of a new uniform buffer that holds a value.
func Uniform[T any](scope *gpu.Scope, value T) wgpu.BindGroupEntry {
	return gpu.Bind(Must(scope.BufferWith("uniform", gpu.Bytes(&value), wgpu.BufferUsageUniform), scope.Err()))
}

// Storage returns the entry of a new storage buffer that holds some values.
func Storage[T any](scope *gpu.Scope, values []T) wgpu.BindGroupEntry {
	return gpu.Bind(Must(scope.BufferWith("storage", wgpu.ToBytes(values), wgpu.BufferUsageStorage), scope.Err()))
}

// Target returns a texture that can be drawn into, sampled and read back, and written in compute unless it is sRGB or depth.
func Target(scope *gpu.Scope, size image.Point, format wgpu.TextureFormat) gpu.Target {
	usage := wgpu.TextureUsageRenderAttachment | wgpu.TextureUsageTextureBinding | wgpu.TextureUsageCopySrc
	if format != wgpu.TextureFormatRGBA8UnormSrgb && format != DepthFormat {
		usage |= wgpu.TextureUsageStorageBinding
	}
	return Must(scope.Target(format.String(), size.X, size.Y, format, usage), scope.Err())
}

// Read waits for the GPU, and returns what a target of 8 bits a channel holds.
func Read(scope *gpu.Scope, target gpu.Target) *image.RGBA {
	return Must(gpuimage.Read(scope.Device(), target.Texture))
}
