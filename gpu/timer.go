package gpu

import (
	"cmp"
	"maps"
	"math"
	"runtime"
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
// On macOS times come a frame later: Metal gives zeros for a frame that is resolved before it has finished.
type Timer struct {
	scope       *Scope
	queue       *wgpu.Queue
	frames      []timedFrame // which take turns
	turn        int
	resolved    *wgpu.Buffer
	feedback    *Feedback[timestamps]
	nanoseconds float64             // in one tick
	resolving   map[uint64][]string // by the feedback's serial number
}

// timedFrame is one frame's queries.
type timedFrame struct {
	queries *wgpu.QuerySet
	names   []string
	state   frameState
}

type frameState uint8

const (
	frameOpen frameState = iota
	frameRunning
	frameFinished
)

// PassTime is the GPU time of all the passes of one name in a frame.
type PassTime struct {
	Name string
	Time time.Duration
}

// NewTimer returns a timer, or nil if the device has no timestamps.
func NewTimer(device *wgpu.Device) (*Timer, error) { return newTimer(device, runtime.GOOS == "darwin") }

func newTimer(device *wgpu.Device, late bool) (*Timer, error) {
	if !HasFeature(device, wgpu.FeatureNameTimestampQuery) {
		return nil, nil
	}
	scope := NewScope(device)
	t := &Timer{
		scope: scope, queue: device.GetQueue(), frames: make([]timedFrame, 1),
		resolved:  scope.Buffer("timer", 2*maxTimedPasses*wgpu.QuerySize, wgpu.BufferUsageQueryResolve|wgpu.BufferUsageCopySrc),
		feedback:  NewFeedback[timestamps](scope, "timer"),
		resolving: map[uint64][]string{},
	}
	scope.Adopt(t.queue)
	if t.nanoseconds = float64(t.queue.GetTimestampPeriod()); late {
		t.frames = make([]timedFrame, 2*framesInFlight)
	}
	for i := range t.frames {
		t.frames[i].queries = create(scope, "timer", device.TryCreateQuerySet,
			&wgpu.QuerySetDescriptor{Label: "timer", Type: wgpu.QueryTypeTimestamp, Count: 2 * maxTimedPasses})
	}
	if err := scope.Err(); err != nil {
		scope.Release()
		return nil, err
	}
	return t, nil
}

// late reports whether frames are resolved only once they have finished.
func (t *Timer) late() bool { return len(t.frames) > 1 }

// Compute begins a compute pass that is labelled and timed under name. Finish it with [End].
func (t *Timer) Compute(encoder *wgpu.CommandEncoder, name string) *wgpu.ComputePassEncoder {
	return computePass(encoder, name, func() *wgpu.ComputePassEncoder {
		return Outside(encoder).BeginComputePass(&wgpu.ComputePassDescriptor{Label: name, TimestampWrites: t.writes(name)})
	})
}

// Render begins a render pass that is timed under its label. Finish it with [End].
func (t *Timer) Render(encoder *wgpu.CommandEncoder, d wgpu.RenderPassDescriptor) *wgpu.RenderPassEncoder {
	d.TimestampWrites = t.writes(d.Label)
	return Outside(encoder).BeginRenderPass(&d)
}

func (t *Timer) writes(name string) *wgpu.PassTimestampWrites {
	if t == nil {
		return nil
	}
	f := &t.frames[t.turn]
	if f.state != frameOpen || len(f.names) == maxTimedPasses {
		return nil
	}
	first := uint32(2 * len(f.names))
	f.names = append(f.names, name)
	return &wgpu.PassTimestampWrites{QuerySet: f.queries, BeginningOfPassWriteIndex: first, EndOfPassWriteIndex: first + 1}
}

// Resolve ends the frame, after its last pass.
func (t *Timer) Resolve(encoder *wgpu.CommandEncoder) {
	if t == nil {
		return
	}
	var newest timedFrame
	for i := range t.frames {
		if f := &t.frames[(t.turn+i)%len(t.frames)]; f.state == frameFinished || !t.late() {
			newest, f.names, f.state = *f, f.names[:0], frameOpen
		}
	}
	if len(newest.names) == 0 {
		return
	}
	Outside(encoder).ResolveQuerySet(newest.queries, 0, uint32(2*len(newest.names)), t.resolved, 0)
	if serial := t.feedback.Record(encoder, t.resolved, 0); serial != 0 {
		t.resolving[serial] = slices.Clone(newest.names)
	}
	maps.DeleteFunc(t.resolving, func(serial uint64, _ []string) bool { return serial < t.feedback.serial })
}

// Submitted tells the timer that the frame's encoder has been submitted, or dropped.
func (t *Timer) Submitted() {
	if t == nil {
		return
	}
	t.feedback.Submitted()
	switch f := &t.frames[t.turn]; {
	case !t.late():
		f.names = f.names[:0]
	case f.state == frameOpen && len(f.names) > 0:
		f.state, t.turn = frameRunning, (t.turn+1)%len(t.frames)
		t.queue.OnSubmittedWorkDone(func(wgpu.QueueWorkDoneStatus) { f.state = frameFinished })
	}
}

// Span returns how long the frame of [Timer.Latest] took, from its first pass to its last, or 0 if that is not known.
func (t *Timer) Span() time.Duration {
	if t == nil {
		return 0
	}
	stamps, serial := t.feedback.Latest()
	var first, last uint64
	for _, pass := range stamps[:len(t.resolving[serial])] {
		if valid(pass) {
			first, last = min(cmp.Or(first, pass[0]), pass[0]), max(last, pass[1])
		}
	}
	return time.Duration(float64(last-first) * t.nanoseconds)
}

// valid leaves out what Metal gives for a pass that it could not time, or that did nothing.
func valid(pass [2]uint64) bool {
	return pass[0] != 0 && pass[1] > pass[0] && pass[1] != math.MaxUint64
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
		if valid(stamps[i]) {
			passes[at].Time += time.Duration(float64(stamps[i][1]-stamps[i][0]) * t.nanoseconds)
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
