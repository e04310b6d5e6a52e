package gpu_test

import (
	"testing"

	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
)

func TestABufferGrowsWithItsContentsOrStays(t *testing.T) {
	device := gputest.Device(t)
	b := gputest.Scope(t).GrowingBuffer("numbers", 1000, wgpu.BufferUsageStorage)
	b.Limit = 1200
	gputest.Run(t, func(encoder *wgpu.CommandEncoder) error {
		var stager gpu.Stager
		defer stager.Release()
		require.NoError(t, stager.Stage(device, encoder, 4, func(bytes []byte) { copy(bytes, "\x07\x00\x00\x00") }, func(staged gpu.Staged) error {
			return staged.Copy(0, b.Buffer(), 0, 4)
		}))
		replaced, err := b.Reserve(device, encoder, 1001)
		assert.True(t, replaced)
		return err
	})
	_, err := b.Reserve(device, nil, 1<<30)
	assert.ErrorContains(t, err, "numbers")
	assert.Equal(t, 1200, b.Size())
	numbers, err := gpu.ReadBuffer[uint32](device, b.Buffer())
	require.NoError(t, err)
	assert.EqualValues(t, 7, numbers[0])
}
