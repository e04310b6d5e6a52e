// Package yield shares a browser's one thread. There nothing interrupts a goroutine, so long work would stop all
// frames and input. Elsewhere this package costs nothing.
package yield

import "io"

// IfDue lets the page and other goroutines run, if they have been kept waiting for some milliseconds. It takes about
// a microsecond, so call it every now and then in a long loop. It must not be reached from a js.Func, which cannot block.
func IfDue() { ifDue() }

// Every is [IfDue] in every 1,024th round of a loop that is too tight for more.
func Every(round int) {
	if round&1023 == 1023 {
		ifDue()
	}
}

// Reader returns one that yields as it is read, for someone else's decoder.
func Reader(r io.Reader) io.Reader { return reader(r) }
