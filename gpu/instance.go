package gpu

import (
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

// bestAdapter returns a context without its device. Indirect calls are checked only on one backend:
// that costs time, but it is how wgpu gets their first instance to a shader on Direct3D 12.
func bestAdapter(checkedOn wgpu.BackendType) (*Context, error) {
	c, err := bestOf(newInstance(unchecked))
	if err != nil || c.Adapter.GetInfo().BackendType != checkedOn {
		return c, err
	}
	defer c.Release()
	return bestOf(newInstance(nil))
}

func bestOf(instance *wgpu.Instance) (*Context, error) {
	adapters := rankedAdapters(instance)
	if len(adapters) == 0 {
		releaseInstance(instance)
		return nil, ErrNoAdapter
	}
	for _, other := range adapters[1:] {
		other.Release()
	}
	return &Context{Instance: instance, Adapter: adapters[0]}, nil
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
