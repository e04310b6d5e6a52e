//go:build !linux

package engine

import (
	"runtime"
	"runtime/debug"
	"testing"
)

// resident returns the bytes that Go holds. Only on Linux are the driver's counted too.
func resident(testing.TB) int {
	debug.FreeOSMemory()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return int(memory.Sys - memory.HeapReleased)
}
