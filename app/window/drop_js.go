//go:build !headless

package window

import (
	"path"
	"syscall/js"

	"github.com/oliverbestmann/webgpu/jsx"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/format/localfile"
)

// followDrops puts all that is dropped together in one fs.FS. A page is not shown what else lies beside a file.
func (c *canvas) followDrops() {
	c.listen(c.element, "dragover", func(event js.Value) { event.Call("preventDefault") })
	c.listen(c.element, "drop", func(event js.Value) {
		event.Call("preventDefault")
		c.focus()
		blobs, at := localfile.Blobs{}, vector(event, "offset")
		var dropped []engine.DroppedFile
		var folders []js.Value
		// The items last only as long as the event.
		for i, items := 0, event.Get("dataTransfer").Get("items"); i < items.Length(); i++ {
			file := items.Index(i).Call("getAsFile")
			if !file.Truthy() {
				continue
			}
			name := file.Get("name").String()
			blobs[name], dropped = file, append(dropped, engine.DroppedFile{FS: blobs, Name: name})
			if entry := items.Index(i).Call("webkitGetAsEntry"); entry.Truthy() && entry.Get("isDirectory").Bool() {
				folders = append(folders, entry)
			}
		}
		go func() {
			for _, folder := range folders {
				addEntry(blobs, ".", folder)
			}
			c.report(func(in *engine.Input) {
				in.Cursor = at
				in.Drop(dropped...)
			})
		}()
	})
}

// addEntry adds a file, or a folder with all that it holds. What cannot be read is left out.
func addEntry(blobs localfile.Blobs, parent string, entry js.Value) {
	name := path.Join(parent, entry.Get("name").String())
	if entry.Get("isFile").Bool() {
		if file, ok := answerOf(entry, "file"); ok {
			blobs[name] = file
		}
		return
	}
	blobs[name] = js.Undefined()
	for reader := entry.Call("createReader"); ; {
		batch, ok := answerOf(reader, "readEntries")
		if !ok || batch.Length() == 0 {
			return
		}
		for i := range batch.Length() {
			addEntry(blobs, name, batch.Index(i))
		}
	}
}

// answerOf waits for a method that takes a callback for success and one for failure.
func answerOf(on js.Value, method string) (_ js.Value, ok bool) {
	return jsx.Await(js.Global().Get("Promise").New(on.Get(method).Call("bind", on)))
}
