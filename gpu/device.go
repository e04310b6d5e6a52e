// Package gpu is the little that Sconce's libraries share: opening a device, creating and releasing
// objects, reading results back and timing passes.
//
// One goroutine owns a device and everything made from it: the binding reports errors to the wrong
// caller when two share one.
//
// # What the libraries have in common
//
//   - A Config holds what is fixed for life, and its zero value works. An exported field of a live
//     object, such as Bypass, may change between frames. Structs may gain fields: name those you set.
//   - A method that records takes the host's encoder and a [Timer], which may be nil. It never submits or waits.
//   - Part gives a library's bindings and WGSL, for [Scope.Compose]. It takes stages unless the WGSL is for fixed ones.
//     An object's Entries method gives the resources. They change as buffers grow, so pass it to
//     [Composition.Bind] in each frame, after recording the library's passes.
//   - Beneath that, Shader(slot), LayoutEntries and Entries each take a first binding, for a host that numbers its own.
//   - Only a type that reads something back has Submitted. Call it after each submit; an earlier call does no harm.
//   - BytesUploaded is a running total.
//   - Release also frees the views and lists that an object made, and is safe to call twice. Afterwards
//     recording and setting return [ErrReleased].
//   - An error begins with the library's name, unless it is about a file, an effect or a value given to
//     Validate: there the caller knows best how to name the place.
package gpu

import (
	"cmp"
	"errors"
	"runtime"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"
)

// ErrNoAdapter means that the machine has no usable graphics driver. It says what to install.
var ErrNoAdapter = errors.New("no GPU and no CPU driver found: " + cmp.Or(map[string]string{
	"darwin":  "Metal is needed, which macOS 10.13 and later have",
	"js":      "this browser offers no WebGPU here; it takes a recent one, and a page from HTTPS or localhost",
	"windows": "install your graphics card's driver, with Vulkan or Direct3D 12",
}[runtime.GOOS], "install your card's Vulkan driver, or the CPU one (Debian and Ubuntu: "+
	"apt install libvulkan1 mesa-vulkan-drivers; Fedora: dnf install vulkan-loader mesa-vulkan-drivers)"))

// Config says how to open a device. The zero value takes the best adapter at WebGPU's default limits.
type Config struct {
	// LargeLimits asks for the adapter's own limits on buffer and texture sizes.
	LargeLimits bool
	// Surface, if not nil, is a window that the adapter must be able to draw in.
	Surface *wgpu.SurfaceDescriptor
	// Adapter allows only adapters whose name holds this text, in any case. Default: $WGPU_ADAPTER_NAME.
	Adapter string
	// Backend restricts adapters to vulkan, metal or dx12, or to a comma-separated list of those. Default:
	// $WGPU_BACKEND.
	// A browser chooses its own adapter, and ignores both Adapter and Backend.
	Backend string
}

// Context is an open device and what it came from. The libraries take only its Device.
type Context struct {
	Instance *wgpu.Instance
	Adapter  *wgpu.Adapter
	Device   *wgpu.Device
	// Info describes the adapter. Unlike Adapter.GetInfo, it also works in a browser.
	Info wgpu.AdapterInfo
	// Surface is that of [Config.Surface], or nil.
	Surface *wgpu.Surface
}

// Open opens the best adapter that works, with each optional feature that the libraries can use.
func Open(config Config) (*Context, error) { return open(config) }

// Release closes the device and the surface.
func (c *Context) Release() { c.release() }

// Adapters lists the machine's adapters, in the order in which [Open] tries them.
func Adapters() []wgpu.AdapterInfo { return adapters() }

func describeDevice(adapter *wgpu.Adapter, config Config) *wgpu.DeviceDescriptor {
	features := slices.DeleteFunc([]wgpu.FeatureName{
		wgpu.FeatureNameIndirectFirstInstance,
		wgpu.FeatureNameTimestampQuery,
		wgpu.FeatureNameDepthClipControl,
		wgpu.FeatureNameTextureCompressionBC,
		wgpu.NativeFeatureSubgroup,
		wgpu.NativeFeatureShaderInt64,
		wgpu.NativeFeatureShaderInt64AtomicMinMax,
		wgpu.NativeFeatureMultiDrawIndirectCount,
	}, func(f wgpu.FeatureName) bool { return !adapter.HasFeature(f) })
	limits := wgpu.DefaultLimits()
	if config.LargeLimits {
		most := adapter.GetLimits()
		limits.MaxBufferSize = most.MaxBufferSize
		limits.MaxStorageBufferBindingSize = most.MaxStorageBufferBindingSize
		limits.MaxTextureDimension2D = most.MaxTextureDimension2D
	}
	return &wgpu.DeviceDescriptor{Label: "sconce", RequiredFeatures: features, RequiredLimits: &limits}
}
