package gpu_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
)

const copiedBothWays = wgpu.BufferUsageCopySrc | wgpu.BufferUsageCopyDst

func TestOnlyBuffersThatAreNotInUseArePreparedFirst(t *testing.T) {
	scope := gputest.Scope(t)
	values := scope.BufferWith("values", wgpu.ToBytes([]uint32{1, 2, 3}), copiedBothWays)
	target, log := scope.Buffer("target", 4, copiedBothWays), scope.Buffer("log", 5*4, copiedBothWays)
	var use gpu.LastUse
	var logged uint64
	look := func(encoder *wgpu.CommandEncoder) {
		encoder.CopyBufferToBuffer(target, 0, log, 4*logged, 4)
		logged++
	}
	set := func(encoder *wgpu.CommandEncoder, value uint64) {
		use.Hoist(encoder).CopyBufferToBuffer(values, 4*(value-1), target, 0, 4)
	}
	submitLent(t, func(e *wgpu.CommandEncoder) {
		look(e) // unmarked, so it shows that the first copy has moved
		set(e, 1)
		look(e)
		set(e, 2)
		look(e)
	}, func() {})
	submitLent(t, func(e *wgpu.CommandEncoder) {
		use.Mark()
		look(e)
		set(e, 3)
		look(e)
	}, func() {})
	assert.Equal(t, []uint32{1, 1, 2, 2, 3}, gputest.ReadBuffer[uint32](t, log))
}

func TestWritesLandFirstAndInOrderAtAnySize(t *testing.T) {
	const words = 1 << 17
	scope := gputest.Scope(t)
	queue := scope.Device().GetQueue()
	defer queue.Release()
	for name, submit := range submitters {
		target, seen := scope.Buffer("target", 4*words, copiedBothWays), scope.Buffer("seen", 12, copiedBothWays)
		submit(t, func(e *wgpu.CommandEncoder) {
			e.CopyBufferToBuffer(target, 0, seen, 0, 12)
			require.NoError(t, gpu.Write(queue, e, target, 0, wgpu.ToBytes([]uint32{1, 1, 1})))
			require.NoError(t, gpu.Write(queue, e, target, 4, wgpu.ToBytes(slices.Repeat([]uint32{2}, words-1))))
			require.NoError(t, gpu.Write(queue, e, target, 8, wgpu.ToBytes([]uint32{3})))
		}, func() {})
		assert.Equal(t, []uint32{1, 2, 3}, gputest.ReadBuffer[uint32](t, seen), name)
	}
}

func TestWritesLandWhenTheirRecordingFails(t *testing.T) {
	scope := gputest.Scope(t)
	queue := scope.Device().GetQueue()
	defer queue.Release()
	for name, spoil := range map[string]func(*wgpu.CommandEncoder, *wgpu.Buffer) error{
		"given up": func(*wgpu.CommandEncoder, *wgpu.Buffer) error { return errors.New("given up") },
		"invalid":  func(e *wgpu.CommandEncoder, b *wgpu.Buffer) error { return e.TryClearBuffer(b, 0, 1024) },
	} {
		target := scope.Buffer("target", 4, copiedBothWays)
		require.Error(t, gpu.Submit(scope.Device(), name, func(e *wgpu.CommandEncoder) error {
			require.NoError(t, gpu.Write(queue, e, target, 0, wgpu.ToBytes([]uint32{7})))
			e.ClearBuffer(target, 0, 4)
			return spoil(e, target)
		}))
		assert.Equal(t, []uint32{7}, gputest.ReadBuffer[uint32](t, target), name)
	}
}

func TestRecordLastGivesTheLastSourceOrNothing(t *testing.T) {
	for name, submit := range submitters {
		scope := gputest.Scope(t)
		feedback := gpu.NewFeedback[uint32](scope, "last")
		source := scope.BufferWith("values", wgpu.ToBytes([]uint32{10, 20}), copiedBothWays)
		latest := func() [2]uint64 {
			feedback.Submitted()
			gpu.Wait(scope.Device())
			value, serial := feedback.Latest()
			return [2]uint64{uint64(value), serial}
		}
		for frame := range uint64(6) {
			submit(t, func(e *wgpu.CommandEncoder) {
				feedback.RecordLast(e, source, 4-4*(frame%2))
				feedback.RecordLast(e, source, 4*(frame%2))
			}, feedback.Submitted)
			require.Equal(t, [2]uint64{10 + 10*(frame%2), 2 + 2*frame}, latest(), name)
		}
		require.Error(t, gpu.Submit(scope.Device(), "dropped", func(e *wgpu.CommandEncoder) error {
			feedback.RecordLast(e, source, 0)
			return errors.New("given up")
		}))
		assert.Equal(t, [2]uint64{20, 12}, latest(), name)
		submit(t, func(e *wgpu.CommandEncoder) {
			feedback.RecordLast(e, source, 4)
			submitLent(t, func(inner *wgpu.CommandEncoder) { feedback.RecordLast(inner, source, 0) }, func() {})
		}, feedback.Submitted)
		assert.Equal(t, [2]uint64{10, 15}, latest(), "%s: one recording within another", name)
	}
}
