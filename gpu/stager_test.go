package gpu_test

import (
	"bytes"
	"maps"
	"slices"
	"testing"

	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
)

// Two uploads in each frame go through one buffer on the GPU, so each must land where it stands.
func TestLargeUploadsReuseTheirBuffersAndLandInOrder(t *testing.T) {
	const size, frames = 1 << 19, 20
	device, scope := gputest.Device(t), gputest.Scope(t)
	target, log := scope.Buffer("target", size, copiedBothWays), scope.Buffer("log", 2*4*frames, copiedBothWays)
	var stager gpu.Stager
	defer stager.Release()
	used := map[*wgpu.Buffer]bool{}
	var want []uint32
	for frame := range frames {
		stager.Begin()
		require.NoError(t, gpu.Submit(device, "frame", func(encoder *wgpu.CommandEncoder) error {
			for i := range 2 {
				value, length := byte(1+2*frame+i), size-1024*(frame%3)
				require.NoError(t, stager.Stage(device, encoder, length, func(to []byte) { copy(to, bytes.Repeat([]byte{value}, length)) }, func(staged gpu.Staged) error {
					used[staged.Buffer()] = true
					return staged.Copy(0, target, 0, length)
				}))
				encoder.CopyBufferToBuffer(target, uint64(length-4), log, uint64(4*len(want)), 4)
				want = append(want, 0x01010101*uint32(value))
			}
			return nil
		}))
		if frame < frames-4 { // the last ones overlap
			gpu.Wait(device)
		}
	}
	got, err := gpu.ReadBuffer[uint32](device, log)
	require.NoError(t, err)
	assert.Equal(t, want, got)
	assert.LessOrEqual(t, len(used), 2*(1+2+4))

	for range frames {
		stager.Begin()
	}
	for buffer := range used {
		assert.False(t, buffer.IsValid(), "an idle stager keeps nothing")
	}
}

// A frame's uploads span several encoders, outgrow the shared buffer, and have another recording submitted among them.
func TestSmallUploadsShareABufferAndLandInOrder(t *testing.T) {
	const size, frames, uploads = 20 << 10, 3, 16
	device, scope := gputest.Device(t), gputest.Scope(t)
	target, log := scope.Buffer("target", size, copiedBothWays), scope.Buffer("log", 4*frames*(uploads+1), copiedBothWays)
	var stager gpu.Stager
	var want []uint32
	used := map[*wgpu.Buffer]int{}
	upload := func(encoder *wgpu.CommandEncoder) error {
		value := byte(1 + len(want))
		err := stager.Stage(device, encoder, size, func(to []byte) { copy(to, bytes.Repeat([]byte{value}, size)) }, func(staged gpu.Staged) error {
			used[staged.Buffer()]++
			return staged.Copy(4, target, 4, size-4)
		})
		encoder.CopyBufferToBuffer(target, size-4, log, uint64(4*len(want)), 4)
		want = append(want, 0x01010101*uint32(value))
		return err
	}
	recording := gpu.Recording{Device: device}
	for frame := range frames {
		stager.Begin()
		for i := range uploads {
			encoder, err := recording.Next()
			require.NoError(t, err)
			require.NoError(t, upload(encoder))
			if i == 2 {
				require.NoError(t, gpu.Submit(device, "other", upload))
			}
		}
		if frame == frames-1 {
			stager.Release() // what it has recorded still lands
		}
		require.NoError(t, recording.Submit())
		recording.Reset()
	}
	recording.Release()
	got, err := gpu.ReadBuffer[uint32](device, log)
	require.NoError(t, err)
	assert.Equal(t, want, got)
	assert.Equal(t, frames*12, slices.Max(slices.Collect(maps.Values(used))))
	for buffer := range used {
		assert.False(t, buffer.IsValid())
	}
}
