package gpu

import (
	"cmp"
	"strings"
	"syscall/js"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu/wgsl"
)

// HasFeature reports whether a device was opened with a feature.
func HasFeature(device *wgpu.Device, feature wgpu.FeatureName) bool {
	return unwrap(device).Get("features").Call("has", feature.String()).Bool()
}

// Dimension returns whether a texture is 1D, 2D or 3D.
func Dimension(texture *wgpu.Texture) wgpu.TextureDimension {
	return dimensions[unwrap(texture).Get("dimension").String()]
}

var dimensions = map[string]wgpu.TextureDimension{"1d": wgpu.TextureDimension1D, "2d": wgpu.TextureDimension2D, "3d": wgpu.TextureDimension3D}

func setViewport(pass *wgpu.RenderPassEncoder, x, y, width, height float32) {
	unwrap(pass).Call("setViewport", x, y, width, height, 0, 1)
}

// DrawIndirect draws with the arguments at offset in a buffer.
func DrawIndirect(pass *wgpu.RenderPassEncoder, arguments *wgpu.Buffer, offset uint64) {
	unwrap(pass).Call("drawIndirect", unwrap(arguments), offset)
}

// DrawIndexedIndirect makes count indexed draws, whose arguments follow each other from offset in a buffer.
func DrawIndexedIndirect(pass *wgpu.RenderPassEncoder, arguments *wgpu.Buffer, offset uint64, count uint32) {
	const argumentBytes = 20
	for i := range uint64(count) {
		unwrap(pass).Call("drawIndexedIndirect", unwrap(arguments), offset+i*argumentBytes)
	}
}

// DispatchIndirect dispatches the workgroups that are counted at offset in a buffer.
func DispatchIndirect(pass *wgpu.ComputePassEncoder, counts *wgpu.Buffer, offset uint64) {
	unwrap(pass).Call("dispatchWorkgroupsIndirect", unwrap(counts), offset)
}

// Wait waits until the GPU has done all that was submitted, and each [Feedback] has heard of it.
func Wait(device *wgpu.Device) {
	device.GetQueue().OnSubmittedWorkDone(func(wgpu.QueueWorkDoneStatus) {})
}

func newStaging(device *wgpu.Device, size int, fill func([]byte)) (*wgpu.Buffer, error) {
	contents := make([]byte, size) // the binding's mapped range is only a copy
	fill(contents)
	return device.TryCreateBufferInit(&wgpu.BufferInitDescriptor{Label: "staging", Contents: contents, Usage: wgpu.BufferUsageCopySrc})
}

// mapToRead does not wait, as the binding's MapAsync would.
func mapToRead(buffer *wgpu.Buffer, done wgpu.BufferMapCallback) error {
	then(unwrap(buffer).Call("mapAsync", uint32(wgpu.MapModeRead)), func(_ js.Value, mapped bool) {
		if mapped {
			done(wgpu.MapAsyncStatusSuccess)
		} else {
			done(wgpu.MapAsyncStatusError)
		}
	})
	return nil
}

// The binding leaves a hyphen out of the names of compressed formats.
var formatNames = strings.NewReplacer("bc7rgba", "bc7-rgba")

func newTexture(device *wgpu.Device, d *wgpu.TextureDescriptor) (*wgpu.Texture, error) {
	described, format := unwrap(wrap[wgpu.Device](echo).CreateTexture(d)), d.Format.String()
	described.Set("format", formatNames.Replace(format))
	texture, err := call(unwrap(device), "createTexture", described)
	if err != nil {
		return nil, err
	}
	if formatNames.Replace(format) != format { // GetFormat knows only the binding's own name
		js.Global().Get("Object").Call("defineProperty", texture, "format", map[string]any{"value": format})
	}
	return wrap[wgpu.Texture](texture), nil
}

// newView works out the counts that are undefined, which the binding would pass on as 4294967295.
func newView(texture *wgpu.Texture, d *wgpu.TextureViewDescriptor) (*wgpu.TextureView, error) {
	if d.MipLevelCount == wgpu.MipLevelCountUndefined {
		d.MipLevelCount = texture.GetMipLevelCount() - d.BaseMipLevel
	}
	if d.ArrayLayerCount == wgpu.ArrayLayerCountUndefined {
		switch {
		case d.Dimension == wgpu.TextureViewDimensionCube:
			d.ArrayLayerCount = 6
		case d.Dimension == wgpu.TextureViewDimension2D || Dimension(texture) != wgpu.TextureDimension2D:
			d.ArrayLayerCount = 1
		default:
			d.ArrayLayerCount = texture.GetDepthOrArrayLayers() - d.BaseArrayLayer
		}
	}
	return texture.TryCreateView(d)
}

// newShader waits for the compiler's verdict, which the binding never asks for.
func newShader(device *wgpu.Device, d *wgpu.ShaderModuleDescriptor, source wgsl.Source) (*wgpu.ShaderModule, error) {
	raw := unwrap(device)
	raw.Call("pushErrorScope", "validation")
	module := raw.Call("createShaderModule", map[string]any{"label": d.Label, "code": d.WGSLSource.Code})
	fault, err := await(raw.Call("popErrorScope"))
	if err != nil || fault.IsNull() {
		return wrap[wgpu.ShaderModule](module), err
	}
	info, err := await(module.Call("getCompilationInfo"))
	if err != nil {
		return nil, err
	}
	for i, messages := 0, info.Get("messages"); i < messages.Length(); i++ {
		if m := messages.Index(i); m.Get("type").String() == "error" {
			err = source.ErrorAt(m.Get("lineNum").Int(), m.Get("linePos").Int(), m.Get("message").String())
			break
		}
	}
	return nil, cmp.Or(err, errorOf(fault))
}

func newComputePipeline(device *wgpu.Device, d *wgpu.ComputePipelineDescriptor) (*wgpu.ComputePipeline, error) {
	return newPipeline(device, "createComputePipelineAsync", d.Compute.EntryPoint, wrap[wgpu.Device](echo).CreateComputePipeline(d))
}

func newRenderPipeline(device *wgpu.Device, d *wgpu.RenderPipelineDescriptor) (*wgpu.RenderPipeline, error) {
	return newPipeline(device, "createRenderPipelineAsync", d.Label, wrap[wgpu.Device](echo).CreateRenderPipeline(d))
}

// newPipeline takes the asynchronous way, which reports faults, and holds up no other drawing in the browser.
func newPipeline[P object](device *wgpu.Device, method, label string, described *P) (*P, error) {
	unwrap(described).Set("label", label)
	pipeline, err := await(unwrap(device).Call(method, unwrap(described)))
	if err != nil {
		return nil, err
	}
	return wrap[P](pipeline), nil
}
