//go:build !js

package gpu

import (
	"runtime"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu/wgsl"
)

// These are the calls that the binding lacks in a browser, or gets wrong there: see calls_js.go.

// HasFeature reports whether a device was opened with a feature.
func HasFeature(device *wgpu.Device, feature wgpu.FeatureName) bool {
	return device.HasFeature(feature)
}

// Dimension returns whether a texture is 1D, 2D or 3D.
func Dimension(texture *wgpu.Texture) wgpu.TextureDimension { return texture.GetDimension() }

func setViewport(pass *wgpu.RenderPassEncoder, x, y, width, height float32) {
	pass.SetViewport(x, y, width, height, 0, 1)
}

// DrawIndirect draws with the arguments at offset in a buffer.
func DrawIndirect(pass *wgpu.RenderPassEncoder, arguments *wgpu.Buffer, offset uint64) {
	pass.DrawIndirect(arguments, offset)
}

// DrawIndexedIndirect makes count indexed draws, whose arguments follow each other from offset in a buffer.
func DrawIndexedIndirect(pass *wgpu.RenderPassEncoder, arguments *wgpu.Buffer, offset uint64, count uint32) {
	pass.MultiDrawIndexedIndirect(pass, *arguments, offset, count)
	runtime.KeepAlive(arguments)
}

// DispatchIndirect dispatches the workgroups that are counted at offset in a buffer.
func DispatchIndirect(pass *wgpu.ComputePassEncoder, counts *wgpu.Buffer, offset uint64) {
	pass.DispatchWorkgroupsIndirect(counts, offset)
}

// Wait waits until the GPU has done all that was submitted, and each [Feedback] has heard of it.
func Wait(device *wgpu.Device) { device.Poll(true, nil) }

// newStaging returns a buffer to copy from, with the bytes that fill gives it.
func newStaging(device *wgpu.Device, size int, fill func([]byte)) (*wgpu.Buffer, error) {
	staging, err := device.TryCreateBuffer(&wgpu.BufferDescriptor{
		Label: "staging", Size: uint64(size), MappedAtCreation: true, Usage: wgpu.BufferUsageMapWrite | wgpu.BufferUsageCopySrc,
	})
	if err != nil {
		return nil, err
	}
	fill(staging.GetMappedRange(0, uint(size)))
	if err := staging.TryUnmap(); err != nil {
		staging.Release()
		return nil, err
	}
	return staging, nil
}

// mapToRead does not wait.
func mapToRead(buffer *wgpu.Buffer, done wgpu.BufferMapCallback) error {
	return buffer.TryMapAsync(wgpu.MapModeRead, 0, buffer.GetSize(), done)
}

// lateFault is always nil: here each call reports its own.
func lateFault(*wgpu.Device) error { return nil }

func newTexture(device *wgpu.Device, d *wgpu.TextureDescriptor) (*wgpu.Texture, error) {
	return device.TryCreateTexture(d)
}

func newView(texture *wgpu.Texture, d *wgpu.TextureViewDescriptor) (*wgpu.TextureView, error) {
	return texture.TryCreateView(d)
}

func newShader(device *wgpu.Device, d *wgpu.ShaderModuleDescriptor, source wgsl.Source) (*wgpu.ShaderModule, error) {
	if source.Trusted() {
		if module := trustedShader(device, d.Label, d.WGSLSource.Code); module != nil {
			return module, nil
		}
	}
	module, err := device.TryCreateShaderModule(d)
	return module, source.Explain(err)
}

func newComputePipeline(device *wgpu.Device, d *wgpu.ComputePipelineDescriptor) (*wgpu.ComputePipeline, error) {
	d.Label = d.Compute.EntryPoint
	return device.TryCreateComputePipeline(d)
}

func newRenderPipeline(device *wgpu.Device, d *wgpu.RenderPipelineDescriptor) (*wgpu.RenderPipeline, error) {
	return device.TryCreateRenderPipeline(d)
}
