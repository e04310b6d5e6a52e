package gpu

import (
	"sync"

	"github.com/oliverbestmann/webgpu/wgpu"
)

// unsubmitted holds the encoders that a [Recording] has lent out. Of any other, nothing can tell whether it has been submitted.
var unsubmitted = encoderSet{members: map[*wgpu.CommandEncoder]*Recording{}, shared: map[*wgpu.ComputePassEncoder]bool{}}

type encoderSet struct {
	mutex   sync.Mutex // each device may have its own goroutine
	members map[*wgpu.CommandEncoder]*Recording
	shared  map[*wgpu.ComputePassEncoder]bool // their open passes that [End] leaves open
}

func (s *encoderSet) add(encoder *wgpu.CommandEncoder, lender *Recording) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.members[encoder] = lender
}

func (s *encoderSet) remove(encoder *wgpu.CommandEncoder) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	delete(s.members, encoder)
}

func (s *encoderSet) has(encoder *wgpu.CommandEncoder) bool { return s.recordingOf(encoder) != nil }

func (s *encoderSet) recordingOf(encoder *wgpu.CommandEncoder) *Recording {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.members[encoder]
}

func (s *encoderSet) setShared(pass *wgpu.ComputePassEncoder, shared bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if shared {
		s.shared[pass] = true
	} else {
		delete(s.shared, pass)
	}
}

func (s *encoderSet) isShared(pass *wgpu.ComputePassEncoder) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.shared[pass]
}
