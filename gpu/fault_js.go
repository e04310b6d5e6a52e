package gpu

import (
	"errors"
	"syscall/js"

	"github.com/oliverbestmann/webgpu/wgpu"
)

// faultKey is the property of a device that holds its first fault. A browser reports most some time after the call.
const faultKey = "sconceFault"

// watchFaults words a lost device and a lack of memory as wgpu-native does, so that callers tell them in one way.
func watchFaults(device js.Value) {
	note := func(message string) {
		if !device.Get(faultKey).Truthy() {
			device.Set(faultKey, message)
		}
	}
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		fault := args[0].Get("error")
		message := fault.Get("message").String()
		if fault.InstanceOf(js.Global().Get("GPUOutOfMemoryError")) {
			message += "\nNot enough memory left."
		}
		note(message)
		return nil
	})
	device.Call("addEventListener", "uncapturederror", listener)
	then(device.Get("lost"), func(loss js.Value, _ bool) {
		device.Call("removeEventListener", "uncapturederror", listener)
		listener.Release()
		note(loss.Get("message").String() + "\nParent device is lost")
	})
}

// lateFault returns the first fault that the browser has reported of a device from [Open].
func lateFault(device *wgpu.Device) error {
	if fault := unwrap(device).Get(faultKey); fault.Truthy() {
		return wgpu.Error{Wrapped: errors.New(fault.String())}
	}
	return nil
}
