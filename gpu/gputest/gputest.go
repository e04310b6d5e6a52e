// Package gputest runs real GPU passes in tests and benchmarks. With no adapter a test fails, and
// says what to install; it never skips. Tests that use it do not run in parallel: they share a device.
package gputest

import (
	"image"
	"image/png"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

// T is the part of testing.T that the helpers need. A property test's T has it too.
type T interface {
	Helper()
	Fatal(args ...any)
}

var open = sync.OnceValues(func() (*gpu.Context, error) { return gpu.Open(gpu.Config{}) })

// Context returns the test binary's one open device, which has WebGPU's default limits.
func Context(t T) *gpu.Context {
	t.Helper()
	context, err := open()
	check(t, err)
	return context
}

// Device returns the device of [Context].
func Device(t T) *wgpu.Device {
	t.Helper()
	return Context(t).Device
}

// Scope returns a scope that is released when the test ends.
func Scope(t testing.TB) *gpu.Scope {
	t.Helper()
	scope := gpu.NewScope(Device(t))
	t.Cleanup(scope.Release)
	return scope
}

// Run records one encoder, submits it and waits for it.
func Run(t T, record func(*wgpu.CommandEncoder) error) {
	t.Helper()
	check(t, gpu.Submit(Device(t), "test", record))
	gpu.Wait(Device(t))
}

// Dispatch runs x by y workgroups of a pipeline, with bind groups from 0 on, and waits for them.
func Dispatch(t T, pipeline *wgpu.ComputePipeline, x, y uint32, groups ...*wgpu.BindGroup) {
	t.Helper()
	Run(t, func(encoder *wgpu.CommandEncoder) error {
		pass := gpu.Outside(encoder).BeginComputePass(nil)
		defer gpu.End(pass)
		pass.SetPipeline(pipeline)
		for i, group := range groups {
			pass.SetBindGroup(uint32(i), group, nil)
		}
		pass.DispatchWorkgroups(x, y, 1)
		return nil
	})
}

// ReadBuffer is [gpu.ReadBuffer] on the shared device.
func ReadBuffer[E any](t T, source *wgpu.Buffer) []E {
	t.Helper()
	values, err := gpu.ReadBuffer[E](Device(t), source)
	check(t, err)
	return values
}

// ReadTexture is [gpu.ReadTexture] on the shared device.
func ReadTexture[E any](t T, source *wgpu.Texture, level uint32) []E {
	t.Helper()
	values, err := gpu.ReadTexture[E](Device(t), source, level)
	check(t, err)
	return values
}

// Bench runs record as the benchmark's loop. It reports the median GPU time of the passes that were
// begun through the timer, as gpu-ms in all and as NAME-ms for each name.
func Bench(b *testing.B, record func(*wgpu.CommandEncoder, *gpu.Timer) error) {
	b.Helper()
	timer, err := gpu.NewTimer(Device(b))
	check(b, err)
	if timer == nil {
		b.Fatal("the adapter has no timestamps")
	}
	defer timer.Release()
	times := map[string][]time.Duration{}
	for b.Loop() {
		Run(b, func(encoder *wgpu.CommandEncoder) error {
			defer timer.Resolve(encoder)
			return record(encoder, timer)
		})
		timer.Submitted()
		gpu.Wait(Device(b))
		var total time.Duration
		for _, pass := range timer.Latest() {
			times[pass.Name] = append(times[pass.Name], pass.Time)
			total += pass.Time
		}
		times["gpu"] = append(times["gpu"], total)
	}
	for name, samples := range times {
		slices.Sort(samples)
		b.ReportMetric(samples[len(samples)/2].Seconds()*1000, strings.ReplaceAll(name, " ", "-")+"-ms")
	}
}

// KeepOnFailure saves a picture in the temporary folder if the test fails, and logs where.
func KeepOnFailure(t testing.TB, name string, picture image.Image) {
	t.Cleanup(func() {
		if !t.Failed() {
			return
		}
		file, err := os.CreateTemp("", name+"-*.png")
		check(t, err)
		defer file.Close()
		check(t, png.Encode(file, picture))
		t.Logf("%s is in %s", name, file.Name())
	})
}

func check(t T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
