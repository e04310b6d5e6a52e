//go:build !js

package gpu

/*
#include <stddef.h>
#include <stdint.h>

// These are from webgpu.h and wgpu.h, which the binding links but keeps to itself.
typedef struct { const char *data; size_t length; } StringView;
typedef struct { void *next; uint32_t type; StringView code; } ShaderSourceWGSL;
typedef struct { ShaderSourceWGSL *next; StringView label; } ShaderModuleDescriptor;
typedef struct { void *next; uint32_t mode; void (*callback)(uint32_t, uint32_t, StringView, void *, void *); void *first, *second; } PopCallbackInfo;
typedef struct { uint64_t id; } Future;
enum { SOURCE_WGSL = 2, FILTER_VALIDATION = 1, NO_ERROR_TYPE = 1, BOUNDS_CHECKS = 1 };

void *wgpuDeviceCreateShaderModuleTrusted(void *device, const ShaderModuleDescriptor *descriptor, uint64_t checks);
void wgpuDevicePushErrorScope(void *device, uint32_t filter);
Future wgpuDevicePopErrorScope(void *device, PopCallbackInfo info);
void wgpuShaderModuleRelease(void *module);

static void popped(uint32_t status, uint32_t type, StringView message, void *failed, void *unused) {
	*(int *)failed = type != NO_ERROR_TYPE;
}

// Replaces a module, and returns 1, unless the code has a fault.
static int replace_module(void *device, void **module, _GoString_ label, _GoString_ code) {
	ShaderSourceWGSL source = {NULL, SOURCE_WGSL, {_GoStringPtr(code), _GoStringLen(code)}};
	ShaderModuleDescriptor descriptor = {&source, {_GoStringPtr(label), _GoStringLen(label)}};
	int failed = 0;
	wgpuDevicePushErrorScope(device, FILTER_VALIDATION);
	void *made = wgpuDeviceCreateShaderModuleTrusted(device, &descriptor, BOUNDS_CHECKS);
	wgpuDevicePopErrorScope(device, (PopCallbackInfo){NULL, 0, popped, &failed, NULL});
	wgpuShaderModuleRelease(failed ? made : *module);
	*module = failed ? *module : made;
	return !failed;
}
*/
import "C"

import (
	"reflect"
	"runtime"
	"unsafe"

	"github.com/oliverbestmann/webgpu/wgpu"
)

// trustedShader compiles code whose loops are known to end, or returns nil if it has a fault. By default wgpu gives
// every loop a 64-bit counter, which keeps drivers from unrolling even the shortest. Indices are still checked.
// The binding has no call for this, so an empty module of its making is given other contents.
func trustedShader(device *wgpu.Device, label, code string) *wgpu.ShaderModule {
	module, err := device.TryCreateShaderModule(&wgpu.ShaderModuleDescriptor{WGSLSource: &wgpu.ShaderSourceWGSL{Code: " "}})
	if err != nil {
		return nil
	}
	defer runtime.KeepAlive(device)
	if C.replace_module(*handleOf(device), handleOf(module), label, code) == 0 {
		module.Release()
		return nil
	}
	return module
}

// handleOf returns where one of the binding's objects keeps its C pointer.
func handleOf[T wgpu.Device | wgpu.ShaderModule](object *T) *unsafe.Pointer {
	return (*unsafe.Pointer)(reflect.ValueOf(object).Elem().FieldByName("ref").Addr().UnsafePointer())
}
