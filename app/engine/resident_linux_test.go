package engine

import (
	"fmt"
	"os"
	"runtime/debug"
	"testing"

	"github.com/stretchr/testify/require"
)

// resident returns the bytes that the process holds, the driver's among them.
func resident(t testing.TB) int {
	debug.FreeOSMemory()
	status, err := os.ReadFile("/proc/self/statm")
	require.NoError(t, err)
	var mapped, pages int
	_, err = fmt.Sscan(string(status), &mapped, &pages)
	require.NoError(t, err)
	return pages * os.Getpagesize()
}
