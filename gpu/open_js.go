package gpu

import (
	"cmp"
	"fmt"
	"strings"
	"syscall/js"

	"github.com/oliverbestmann/webgpu/wgpu"
)

// open takes the adapter that the browser chooses. Any can show a canvas.
func open(config Config) (*Context, error) {
	c, err := browserAdapter()
	if err != nil {
		return nil, err
	}
	// The binding would drop the limits.
	d, features := describeDevice(c.Adapter, config), []any{}
	for _, feature := range d.RequiredFeatures {
		features = append(features, feature.String())
	}
	limits := map[string]any{}
	if config.LargeLimits {
		limits["maxBufferSize"] = d.RequiredLimits.MaxBufferSize
		limits["maxStorageBufferBindingSize"] = d.RequiredLimits.MaxStorageBufferBindingSize
		limits["maxTextureDimension2D"] = d.RequiredLimits.MaxTextureDimension2D
	}
	device, err := await(unwrap(c.Adapter).Call("requestDevice", map[string]any{"label": d.Label, "requiredFeatures": features, "requiredLimits": limits}))
	if err != nil {
		return nil, fmt.Errorf("opening %s: %w", c.Info.Device, err)
	}
	watchFaults(device)
	if c.Device = wrap[wgpu.Device](device); config.Surface != nil {
		c.Surface = c.Instance.CreateSurface(config.Surface)
	}
	return c, nil
}

func browserAdapter() (*Context, error) {
	if navigator := js.Global().Get("navigator"); !navigator.Truthy() || !navigator.Get("gpu").Truthy() {
		return nil, ErrNoAdapter
	}
	instance := wgpu.CreateInstance(nil)
	adapter, err := instance.RequestAdapter(&wgpu.RequestAdapterOptions{PowerPreference: wgpu.PowerPreferenceHighPerformance})
	if err != nil {
		return nil, ErrNoAdapter
	}
	return &Context{Instance: instance, Adapter: adapter, Info: infoOf(unwrap(adapter).Get("info"))}, nil
}

func infoOf(told js.Value) wgpu.AdapterInfo {
	text := func(name string) string { return told.Get(name).String() }
	info := wgpu.AdapterInfo{
		Vendor: text("vendor"), Architecture: text("architecture"), Description: text("description"),
		AdapterType: wgpu.AdapterTypeUnknown, BackendType: wgpu.BackendTypeWebGPU,
	}
	// Browsers keep the model to themselves.
	info.Device = cmp.Or(info.Description, strings.TrimSpace(info.Vendor+" "+info.Architecture), "the browser's adapter")
	if told.Get("isFallbackAdapter").Truthy() {
		info.AdapterType = wgpu.AdapterTypeCPU
	}
	return info
}

func adapters() []wgpu.AdapterInfo {
	if c, err := browserAdapter(); err == nil {
		return []wgpu.AdapterInfo{c.Info}
	}
	return nil
}

// release frees the GPU's memory now. The binding leaves that to two garbage collectors.
func (c *Context) release() { unwrap(c.Device).Call("destroy") }
