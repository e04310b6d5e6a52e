package gpu_test

import (
	"runtime"
	"testing"

	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
)

// Each encoder passes a word on to the next place.
func TestARecordingRunsInOrderOrNotAtAll(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	const steps, usage = 8, wgpu.BufferUsageCopySrc | wgpu.BufferUsageCopyDst
	scope := gputest.Scope(t)
	for faulty := -1; faulty < steps; faulty++ {
		r := gpu.Recording{Device: scope.Device(), Label: "relay"}
		from := scope.BufferWith("first", []byte{7, 0, 0, 0}, usage)
		for step := range steps {
			to := scope.Buffer("next", 4, usage)
			encoder, err := r.Next()
			require.NoError(t, err)
			encoder.CopyBufferToBuffer(from, 0, to, 0, 4)
			if from = to; step == faulty {
				pass := encoder.BeginComputePass(nil)
				pass.DispatchWorkgroups(1, 1, 1) // with no pipeline
				gpu.End(pass)
			}
		}
		want, err := uint32(7), r.Submit()
		if r.Release(); faulty < 0 {
			require.NoError(t, err)
		} else {
			require.ErrorContains(t, err, "relay")
			want = 0
		}
		got, err := gpu.ReadBuffer[uint32](scope.Device(), from)
		require.NoError(t, err)
		require.Equal(t, []uint32{want}, got)
	}
}
