package main

import (
	"flag"
	"io"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/cli/demo"
)

var (
	benchSize    = flag.String("size", "64x36", "the picture of BenchmarkRecording")
	benchQuality = flag.String("quality", "auto", "its level")
	benchRaster  = flag.String("raster", "auto", "what draws its triangles")
	benchScene   = flag.String("scene", "", "a file for BenchmarkRecording, in place of the demos")
)

// BenchmarkRecording gives bench's cpu_ms in the time of its own thread, which a CPU driver's drawing does not disturb.
// With -cpu 1 that includes the work that other cores would share.
func BenchmarkRecording(b *testing.B) {
	scenes := []string{*benchScene}
	if *benchScene == "" {
		scenes = nil
		for _, name := range demo.Names() {
			scenes = append(scenes, "demo:"+name)
		}
	}
	var flags pictureFlags
	require.NoError(b, flags.Size.UnmarshalText([]byte(*benchSize)))
	require.NoError(b, flags.Quality.UnmarshalText([]byte(*benchQuality)))
	require.NoError(b, flags.Raster.UnmarshalText([]byte(*benchRaster)))
	for _, name := range scenes {
		b.Run(name, func(b *testing.B) {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			s, err := openStudio(&console{Context: b.Context(), out: io.Discard, err: io.Discard}, name, &flags, engine.Config{TickRate: liveFPS, FullBudgets: true, RealTime: true})
			require.NoError(b, err)
			defer s.Release()
			s.orbit = orbitRadius(s.scene.Bounds(""))
			_, err = runBatch(b.Context(), s, 30)
			require.NoError(b, err)
			b.ReportAllocs()
			var times []time.Duration
			for b.Loop() {
				start := threadTime()
				require.NoError(b, s.step())
				require.NoError(b, s.Render())
				times = append(times, threadTime()-start)
				s.Wait()
			}
			b.ReportMetric(milliseconds(median(times)), "cpu-ms")
			b.ReportMetric(milliseconds(slices.Max(times)), "worst-cpu-ms")
			for system, bytes := range s.Memory() {
				b.ReportMetric(float64(bytes>>20), system+"-MiB")
			}
		})
	}
}

func threadTime() time.Duration {
	const threadClock = 3
	var now syscall.Timespec
	_, _, _ = syscall.Syscall(syscall.SYS_CLOCK_GETTIME, threadClock, uintptr(unsafe.Pointer(&now)), 0) // fails only for an unknown clock
	return time.Duration(now.Nano())
}
