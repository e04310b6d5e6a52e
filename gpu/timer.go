package gpu

import (
	"maps"
	"slices"
	"time"

	"github.com/oliverbestmann/webgpu/wgpu"
)

// maxTimedPasses bounds the passes timed in one frame. Later ones run untimed.
const maxTimedPasses = 256

type timestamps [maxTimedPasses][2]uint64

// Timer measures each pass of a frame on the GPU, without waiting for it. A nil Timer measures
// nothing, so code that records passes need not check for one.
//
// Each frame, begin passes through the timer, then call Resolve, submit, and call Submitted.
type Timer struct {
	scope       *Scope
	queries     *wgpu.QuerySet
	resolved    *wgpu.Buffer
	feedback    *Feedback[timestamps]
	nanoseconds float64             // in one tick
	names       []string            // of the frame being recorded
	resolving   map[uint64][]string // by the feedback's serial number
}

// PassTime is the GPU time of all the passes of one name in a frame.
type PassTime struct {
	Name string
	Time time.Duration
}

// NewTimer returns a timer, or nil if the device has no timestamps.
func NewTimer(device *wgpu.Device) (*Timer, error) {
	if !HasFeature(device, wgpu.FeatureNameTimestampQuery) {
		return nil, nil
	}
	queue := device.GetQueue()
	defer queue.Release()
	scope := NewScope(device)
	t := &Timer{
		scope: scope,
		queries: create(scope, "timer", device.TryCreateQuerySet,
			&wgpu.QuerySetDescriptor{Label: "timer", Type: wgpu.QueryTypeTimestamp, Count: 2 * maxTimedPasses}),
		resolved:    scope.Buffer("timer", 2*maxTimedPasses*wgpu.QuerySize, wgpu.BufferUsageQueryResolve|wgpu.BufferUsageCopySrc),
		feedback:    NewFeedback[timestamps](scope, "timer"),
		nanoseconds: float64(queue.GetTimestampPeriod()),
		resolving:   map[uint64][]string{},
	}
	if err := scope.Err(); err != nil {
		scope.Release()
		return nil, err
	}
	return t, nil
}

// Compute begins a compute pass that is labelled and timed under name. Finish it with [End].
func (t *Timer) Compute(encoder *wgpu.CommandEncoder, name string) *wgpu.ComputePassEncoder {
	return encoder.BeginComputePass(&wgpu.ComputePassDescriptor{Label: name, TimestampWrites: t.writes(name)})
}

// Render begins a render pass that is timed under its label. Finish it with [End].
func (t *Timer) Render(encoder *wgpu.CommandEncoder, d wgpu.RenderPassDescriptor) *wgpu.RenderPassEncoder {
	d.TimestampWrites = t.writes(d.Label)
	return encoder.BeginRenderPass(&d)
}

// End ends a pass and releases it. Faults inside the pass surface when its encoder is finished.
func End[P interface {
	End()
	Release()
}](pass P) {
	pass.End()
	pass.Release()
}

func (t *Timer) writes(name string) *wgpu.PassTimestampWrites {
	if t == nil || len(t.names) == maxTimedPasses {
		return nil
	}
	first := uint32(2 * len(t.names))
	t.names = append(t.names, name)
	return &wgpu.PassTimestampWrites{QuerySet: t.queries, BeginningOfPassWriteIndex: first, EndOfPassWriteIndex: first + 1}
}

// Resolve ends the frame, after its last pass.
func (t *Timer) Resolve(encoder *wgpu.CommandEncoder) {
	if t == nil || len(t.names) == 0 {
		return
	}
	encoder.ResolveQuerySet(t.queries, 0, uint32(2*len(t.names)), t.resolved, 0)
	if serial := t.feedback.Record(encoder, t.resolved, 0); serial != 0 {
		t.resolving[serial] = slices.Clone(t.names)
	}
	t.names = t.names[:0]
	maps.DeleteFunc(t.resolving, func(serial uint64, _ []string) bool { return serial < t.feedback.serial })
}

// Submitted tells the timer that the frame's encoder has been submitted, or dropped.
func (t *Timer) Submitted() {
	if t != nil {
		t.names = t.names[:0]
		t.feedback.Submitted()
	}
}

// Latest returns the passes of the newest frame that the GPU has finished, in the order they began.
func (t *Timer) Latest() []PassTime {
	if t == nil {
		return nil
	}
	stamps, serial := t.feedback.Latest()
	var passes []PassTime
	for i, name := range t.resolving[serial] {
		at := slices.IndexFunc(passes, func(p PassTime) bool { return p.Name == name })
		if at < 0 {
			at, passes = len(passes), append(passes, PassTime{Name: name})
		}
		if begin, end := stamps[i][0], stamps[i][1]; end > begin {
			passes[at].Time += time.Duration(float64(end-begin) * t.nanoseconds)
		}
	}
	return passes
}

// Release frees the timer's GPU objects.
func (t *Timer) Release() {
	if t != nil {
		t.scope.Release()
	}
}
