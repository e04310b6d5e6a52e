//go:build !js

package gpu

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/oliverbestmann/webgpu/wgpu"
)

// Vulkan, Metal and Direct3D 12. By default wgpu also falls back to OpenGL, which lacks what we need.
const backends wgpu.InstanceBackend = 1 | 4 | 8

// unchecked describes an instance that passes indirect calls on as they are. A nil descriptor is the
// binding's only way to one that checks them.
var unchecked = &wgpu.InstanceDescriptor{Backends: backends}

func open(config Config) (*Context, error) {
	spare := newInstance(unchecked) // which can take a while, so the one that lists the adapters also opens one
	defer func() {
		if spare != nil {
			releaseInstance(spare)
		}
	}()
	return firstThatOpens(config, adaptersOf(spare), func(place int, info wgpu.AdapterInfo) (*Context, error) {
		// Checking costs time, but it is how wgpu gets an indirect call's first instance to a shader on Direct3D 12.
		if info.BackendType == wgpu.BackendTypeD3D12 {
			return openAdapter(config, newInstance(nil), place)
		}
		instance := spare
		if spare = nil; instance == nil {
			instance = newInstance(unchecked)
		}
		return openAdapter(config, instance, place)
	})
}

// firstThatOpens tries in turn the adapters that the config allows. If none will do, it says why of each.
func firstThatOpens(config Config, all []wgpu.AdapterInfo, try func(place int, info wgpu.AdapterInfo) (*Context, error)) (*Context, error) {
	chosen, failures := config.choose(all)
	for _, place := range chosen {
		c, err := try(place, all[place])
		if err == nil {
			return c, nil
		}
		failures = errors.Join(failures, fmt.Errorf("opening %s: %w", nameOf(all[place]), err))
	}
	return nil, failures
}

// openAdapter opens the adapter at a place in the list of [Adapters]. It takes the instance over.
func openAdapter(config Config, instance *wgpu.Instance, place int) (_ *Context, err error) {
	c := &Context{Instance: instance}
	defer func() {
		if err != nil {
			c.Release()
		}
	}()
	for i, adapter := range rankedAdapters(c.Instance) {
		if i == place {
			c.Adapter, c.Info = adapter, adapter.GetInfo()
		} else {
			adapter.Release()
		}
	}
	if c.Adapter == nil {
		return nil, errors.New("it is no longer there")
	}
	if config.Surface != nil {
		if c.Surface = c.Instance.CreateSurface(config.Surface); len(c.Surface.GetCapabilities(c.Adapter).Formats) == 0 {
			return nil, errors.New("it cannot draw in this window")
		}
	}
	if c.Device, err = c.Adapter.RequestDevice(describeDevice(c.Adapter, config)); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *Context) release() {
	c.Surface.Release()
	c.Device.Release()
	c.Adapter.Release()
	releaseInstance(c.Instance)
}

func adapters() []wgpu.AdapterInfo {
	instance := newInstance(unchecked)
	defer releaseInstance(instance)
	return adaptersOf(instance)
}

func adaptersOf(instance *wgpu.Instance) (infos []wgpu.AdapterInfo) {
	for _, adapter := range rankedAdapters(instance) {
		infos = append(infos, adapter.GetInfo())
		adapter.Release()
	}
	return infos
}

func newInstance(descriptor *wgpu.InstanceDescriptor) *wgpu.Instance {
	// Without this variable Mesa's search for a Wayland display prints a harmless error.
	if runtime.GOOS == "linux" && os.Getenv("XDG_RUNTIME_DIR") == "" {
		os.Setenv("XDG_RUNTIME_DIR", os.TempDir())
	}
	return wgpu.CreateInstance(descriptor)
}

var keptInstance atomic.Pointer[wgpu.Instance]

// releaseInstance keeps the first, so that the drivers stay loaded: NVIDIA's is no longer found once
// it has been unloaded some dozens of times.
func releaseInstance(instance *wgpu.Instance) {
	if !keptInstance.CompareAndSwap(nil, instance) && keptInstance.Load() != instance {
		instance.Release()
	}
}

func rankedAdapters(instance *wgpu.Instance) []*wgpu.Adapter {
	best := []wgpu.AdapterType{
		wgpu.AdapterTypeDiscreteGPU, wgpu.AdapterTypeIntegratedGPU, wgpu.AdapterTypeUnknown, wgpu.AdapterTypeCPU,
	}
	adapters := instance.EnumerateAdapters(&wgpu.InstanceEnumerateAdapterOptons{Backends: backends})
	slices.SortStableFunc(adapters, func(a, b *wgpu.Adapter) int {
		return slices.Index(best, a.GetInfo().AdapterType) - slices.Index(best, b.GetInfo().AdapterType)
	})
	return adapters
}
