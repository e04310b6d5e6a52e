package yield

import (
	"io"
	"sync"
	"syscall/js"
	"time"
)

// slice leaves most of a frame at 60 Hz to the renderer.
const slice = 6 * time.Millisecond

// The first call in one of the browser's tasks posts a message, which can only arrive after that task.
var (
	began   time.Time
	arrived chan struct{} // nil if no message is on its way
)

// A message comes sooner than a timeout, which browsers put off by 4 ms, or by a second in a hidden tab.
var port = sync.OnceValue(func() js.Value {
	channel := js.Global().Get("MessageChannel").New()
	channel.Get("port1").Set("onmessage", js.FuncOf(func(js.Value, []js.Value) any {
		close(arrived)
		arrived = nil
		return nil
	}))
	return channel.Get("port2")
})

func ifDue() {
	if arrived == nil {
		began, arrived = time.Now(), make(chan struct{})
		port().Call("postMessage", nil)
	} else if time.Since(began) > slice {
		<-arrived
	}
}

type yielding struct{ io.Reader }

func reader(r io.Reader) io.Reader { return yielding{r} }

func (y yielding) Read(to []byte) (int, error) {
	ifDue()
	return y.Reader.Read(to)
}
