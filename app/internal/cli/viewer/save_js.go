package viewer

import (
	"bytes"
	"io"
	"syscall/js"
	"time"
)

// save hands a picture to the browser as a download.
func save(encode func(io.Writer) error) (name string, _ error) {
	var file bytes.Buffer
	if err := encode(&file); err != nil {
		return "", err
	}
	contents := js.Global().Get("Uint8Array").New(file.Len())
	js.CopyBytesToJS(contents, file.Bytes())
	urls := js.Global().Get("URL")
	address := urls.Call("createObjectURL", js.Global().Get("Blob").New([]any{contents}, map[string]any{"type": "image/png"}))
	time.AfterFunc(time.Minute, func() { urls.Call("revokeObjectURL", address) })
	name, link := "sconce.png", js.Global().Get("document").Call("createElement", "a")
	link.Set("href", address)
	link.Set("download", name)
	link.Call("click")
	return name, nil
}
