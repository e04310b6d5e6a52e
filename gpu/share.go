package gpu

import "github.com/oliverbestmann/webgpu/wgpu"

// Sharing says which consecutive compute passes a [Recording] records as one. A pass costs the CPU as much as several dispatches.
//
// [End] leaves a shared pass open, and [Timer.Compute] returns it again. So any other command must be recorded through
// [Outside], as the libraries' are, and each user of the pass sets its own pipeline and bind groups.
type Sharing uint8

// The kinds of sharing.
const (
	ShareNone   Sharing = iota
	ShareByName         // so that a [Timer] still has a time for each name
	ShareAll
)

// sharedPass is the pass that a recording's last encoder has open, if any.
type sharedPass struct {
	pass *wgpu.ComputePassEncoder
	name string
}

// Outside ends any shared pass of an encoder, and returns the encoder, which can then copy, clear, or begin a pass of its own.
func Outside(encoder *wgpu.CommandEncoder) *wgpu.CommandEncoder {
	if r := unsubmitted.recordingOf(encoder); r != nil && (r.first == nil || encoder != r.first.encoder) {
		r.shared.end()
	}
	return encoder
}

// computePass returns the encoder's shared pass, or else calls begin, which ends that pass first.
func computePass(encoder *wgpu.CommandEncoder, name string, begin func() *wgpu.ComputePassEncoder) *wgpu.ComputePassEncoder {
	r := unsubmitted.recordingOf(encoder)
	if r == nil || r.Sharing == ShareNone {
		return begin()
	}
	s := &r.shared
	if s.pass == nil || r.Sharing == ShareByName && s.name != name {
		s.pass, s.name = begin(), name
		unsubmitted.setShared(s.pass, true)
	}
	return s.pass
}

func (s *sharedPass) end() {
	if pass := s.pass; pass != nil {
		s.pass = nil
		unsubmitted.setShared(pass, false)
		End(pass)
	}
}

// End ends a pass and releases it, unless it is shared. Faults inside the pass surface when its encoder is finished.
func End[P interface {
	End()
	Release()
}](pass P) {
	if computing, ok := any(pass).(*wgpu.ComputePassEncoder); ok && unsubmitted.isShared(computing) {
		return
	}
	pass.End()
	pass.Release()
}
