package gpu_test

import (
	"testing"

	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
)

// submitOwn is gpu.Submit as a host writes it. It calls early when nothing is left of the encoder but its commands.
func submitOwn(t testing.TB, record func(*wgpu.CommandEncoder), early func()) {
	device := gputest.Device(t)
	encoder, queue := device.CreateCommandEncoder(nil), device.GetQueue()
	defer queue.Release()
	record(encoder)
	commands := encoder.Finish(nil)
	defer commands.Release()
	encoder.Release()
	early()
	queue.Submit(commands)
}

func submitLent(t testing.TB, record func(*wgpu.CommandEncoder), early func()) {
	require.NoError(t, gpu.Submit(gputest.Device(t), "lent", func(encoder *wgpu.CommandEncoder) error {
		record(encoder)
		early()
		return nil
	}))
}

var submitters = map[string]func(testing.TB, func(*wgpu.CommandEncoder), func()){"own": submitOwn, "lent": submitLent}

func TestSubmittedMayComeAtAnyTime(t *testing.T) {
	for name, submit := range submitters {
		for _, c := range []struct {
			early, late bool
			lag         uint32
		}{{false, true, 0}, {true, true, 0}, {true, false, 1}} {
			scope := gputest.Scope(t)
			feedback := gpu.NewFeedback[uint32](scope, "frame")
			tell := func(wanted bool) {
				if wanted {
					feedback.Submitted()
				}
			}
			for frame := uint32(1); frame <= 40; frame++ {
				value := 100 * frame
				source := scope.BufferWith("value", gpu.Bytes(&value), wgpu.BufferUsageCopySrc)
				submit(t, func(e *wgpu.CommandEncoder) { require.EqualValues(t, frame, feedback.Record(e, source, 0)) }, func() { tell(c.early) })
				tell(c.late)
				gpu.Wait(scope.Device())
				value, serial := feedback.Latest()
				require.EqualValues(t, frame-c.lag, serial, "%s %+v", name, c)
				require.EqualValues(t, 100*serial, value, "%s %+v", name, c)
			}
		}
	}
}

func TestWithoutSubmittedCopiesAreSkipped(t *testing.T) {
	for name, submit := range submitters {
		scope := gputest.Scope(t)
		feedback, source := gpu.NewFeedback[uint32](scope, "unheard"), scope.Buffer("zero", 4, wgpu.BufferUsageCopySrc)
		var serials []uint64
		for range 6 {
			submit(t, func(e *wgpu.CommandEncoder) { serials = append(serials, feedback.Record(e, source, 0)) }, func() {})
		}
		assert.Equal(t, []uint64{1, 2, 3, 4, 0, 0}, serials, name)
	}
}

func TestATimerMayBeToldTooEarly(t *testing.T) {
	for name, submit := range submitters {
		scope := gputest.Scope(t)
		_, count := counter(t, scope)
		timer, err := gpu.NewTimerThatIs(scope.Device(), false)
		require.NoError(t, err)
		scope.Adopt(timer)
		submit(t, func(e *wgpu.CommandEncoder) {
			count(e, timer, "count")
			timer.Resolve(e)
		}, timer.Submitted)
		timer.Submitted()
		gpu.Wait(scope.Device())
		require.Len(t, timer.Latest(), 1, name)
		assert.Positive(t, timer.Latest()[0].Time, name)
	}
}

func BenchmarkFeedback(b *testing.B) {
	for name, submit := range submitters {
		b.Run(name, func(b *testing.B) {
			scope := gputest.Scope(b)
			feedback, source := gpu.NewFeedback[uint32](scope, "value"), scope.Buffer("value", 4, wgpu.BufferUsageCopySrc)
			for b.Loop() {
				submit(b, func(e *wgpu.CommandEncoder) { feedback.Record(e, source, 0) }, func() {})
				feedback.Submitted()
				gpu.Wait(scope.Device())
			}
		})
	}
}
