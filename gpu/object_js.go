package gpu

import (
	"errors"
	"syscall/js"
	"unsafe"

	"github.com/oliverbestmann/webgpu/jsx"
	"github.com/oliverbestmann/webgpu/wgpu"
)

// object is one of the binding's types. In a browser each is a struct of one js.Value.
type object interface {
	wgpu.Adapter | wgpu.Device | wgpu.Buffer | wgpu.Texture | wgpu.RenderPassEncoder | wgpu.ShaderModule |
		wgpu.ComputePassEncoder | wgpu.ComputePipeline | wgpu.RenderPipeline
}

// This does not compile if they have changed size.
var _ [unsafe.Sizeof(js.Value{})]byte = [unsafe.Sizeof(wgpu.Device{})]byte{}

func unwrap[T object](o *T) js.Value   { return *(*js.Value)(unsafe.Pointer(o)) }
func wrap[T object](value js.Value) *T { return (*T)(unsafe.Pointer(&value)) }

// echo stands in for a device or a texture. Each method returns the descriptor that the binding made for it,
// which can then be mended and given to the real one.
var echo = func() js.Value {
	same := js.Global().Get("Object") // as a function, it returns the object that it is given
	return js.ValueOf(map[string]any{"createTexture": same, "createComputePipeline": same, "createRenderPipeline": same})
}()

// call returns what JavaScript throws as an error.
func call(on js.Value, method string, descriptor js.Value) (_ js.Value, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			exception, ok := thrown.(js.Error)
			if !ok {
				panic(thrown)
			}
			err = errorOf(exception.Value)
		}
	}()
	return on.Call(method, descriptor), nil
}

// await blocks the goroutine, and lets the page go on meanwhile.
func await(promise js.Value) (js.Value, error) {
	value, ok := jsx.Await(promise)
	if !ok {
		return js.Value{}, errorOf(value)
	}
	return value, nil
}

// then calls settled once a promise is, and does not wait for that.
func then(promise js.Value, settled func(value js.Value, kept bool)) {
	var handlers [2]js.Func
	for i := range handlers {
		handlers[i] = js.FuncOf(func(_ js.Value, args []js.Value) any {
			handlers[0].Release()
			handlers[1].Release()
			settled(args[0], i == 0)
			return nil
		})
	}
	promise.Call("then", handlers[0], handlers[1])
}

func errorOf(exception js.Value) error { return errors.New(exception.Get("message").String()) }
