// Package yield lets long loops share a browser's single thread. Goroutines are not preempted there, so long work would
// block frames and input. On other platforms this package costs nothing.
package yield

import "io"

// IfDue lets the page and other goroutines run, if they have been kept waiting for some milliseconds. It takes about
// a microsecond, so call it every now and then in a long loop. It must not be reached from a js.Func, which cannot block.
func IfDue() { ifDue() }

// Every calls [IfDue] once in 1,024 iterations, for loops that are too tight to call it each time. Pass the loop's
// counter.
func Every(round int) {
	if round&1023 == 1023 {
		ifDue()
	}
}

// Reader wraps r so that reading it yields. Use it with decoders whose loops you cannot change.
func Reader(r io.Reader) io.Reader { return reader(r) }
