//go:build exhaust && linux

// These tests take all of the driver's memory, by a limit on the address space. That bounds only Mesa 22's
// lavapipe, so they are apart from the rest: make exhaustcheck runs them.

package engine

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/gpu"
)

// inChild runs the test again in a process of its own, and reports whether this is that process.
func inChild(t *testing.T) bool {
	const mark = "SCONCE_TEST_CHILD"
	if os.Getenv(mark) == "" {
		child := exec.Command(os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), mark+"=1", "MALLOC_ARENA_MAX=1")
		output, err := child.CombinedOutput()
		require.NoError(t, err, "%s", output)
		return false
	}
	// Go keeps the addresses that it has once had, so it will not be the one to run out.
	runtime.KeepAlive(make([]byte, 512<<20))
	runtime.GC()
	return true
}

// exhaust takes all of a CPU driver's memory until the test ends, but for one piece of 24 MiB if hole is set.
// What it leaves the process is less than the binding asks the driver for at a time.
func exhaust(t *testing.T, device *wgpu.Device, hole bool) {
	var before syscall.Rlimit
	require.NoError(t, syscall.Getrlimit(syscall.RLIMIT_AS, &before))
	status, err := os.ReadFile("/proc/self/statm")
	require.NoError(t, err)
	var pages uint64
	_, err = fmt.Sscan(string(status), &pages)
	require.NoError(t, err)
	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: pages*uint64(os.Getpagesize()) + 48<<20, Max: before.Max}))
	t.Cleanup(func() { require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_AS, &before)) })

	spare := gpu.NewScope(device)
	t.Cleanup(spare.Release)
	spare.Buffer("spare", 24<<20, wgpu.BufferUsageStorage)
	taken := gpu.NewScope(device)
	t.Cleanup(taken.Release)
	for mib := 0; taken.Err() == nil; mib++ {
		require.Less(t, mib, 1024, "the limit does not bound this driver's memory")
		taken.Buffer("taken", 1<<20, wgpu.BufferUsageStorage)
	}
	if hole {
		spare.Release()
	}
}

func TestExhaustedMemoryEndsTheRunWithAnError(t *testing.T) {
	if !inChild(t) {
		return
	}
	textured, large := glowing(red), glowing(red)
	textured.Nodes[0].Parts[0].Material.BaseColorMap.Image = image.NewNRGBA(image.Rect(0, 0, 2048, 2048))
	large.Nodes[0].Parts[0].Mesh = &asset.Mesh{Positions: make([]mgl32.Vec3, 1<<19), Indices: []uint32{0, 1, 2}}
	target := &asset.Target{Width: 2048, Height: 2048}
	for name, c := range map[string]struct {
		needs func(*Engine, *Tick)
		hole  bool
	}{
		"texture": {needs: func(e *Engine, t *Tick) { t.Draw(Draw{Model: e.Add(textured)}) }},
		"mesh":    {needs: func(e *Engine, t *Tick) { t.Draw(Draw{Model: e.Add(large)}) }},
		"atlas":   {needs: func(_ *Engine, t *Tick) { t.Light(Light{Light: redSun}) }},
		"target": {needs: func(_ *Engine, t *Tick) {
			t.View(View{Target: target})
			t.Image(Image{Target: target})
		}},
		// The texture fits, and its upload does not, which loses the device. No tick draws it.
		"staging": {needs: func(e *Engine, _ *Tick) { e.Add(textured) }, hole: true},
	} {
		t.Run(name, func(t *testing.T) {
			e := quiet(particleRate)
			backdrop(e)
			h := start(t, e, 8, 8, func(t *Tick) error {
				if t.View(plain(1, asset.At(0, 0, 5))); t.Index > 0 {
					c.needs(e, t)
				}
				return nil
			})
			require.NoError(t, h.Render())
			exhaust(t, h.presenter.gpu.Device, c.hole)
			_ = h.Advance(2 * particleTick) // the next call has the same error, if this has one
			err := h.Render()
			require.ErrorIs(t, err, ErrOutOfMemory)
			assert.NotContains(t, err.Error(), "\n")
			staysFailed(t, h, err)
		})
	}
}

func TestALostDeviceEndsTheRunWithAnError(t *testing.T) {
	if !inChild(t) {
		return
	}
	y := newYard(t, GIOff)
	require.NoError(t, y.Render())
	device := y.presenter.gpu.Device
	scope, queue := gpu.NewScope(device), device.GetQueue()
	defer scope.Release()
	defer queue.Release()
	buffer := scope.Buffer("written", 8<<20, wgpu.BufferUsageCopyDst)
	exhaust(t, device, false)
	// The binding has no call that destroys a device, but gives one up when a write finds no memory.
	require.Error(t, queue.TryWriteBuffer(buffer, 0, make([]byte, 8<<20)))
	require.NoError(t, y.Advance(particleTick))
	err := y.Render()
	require.ErrorIs(t, err, ErrDeviceLost)
	staysFailed(t, y.Headless, err)
}
