package engine

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/oliverbestmann/webgpu/wgpu"
)

// These end a run. A [Headless] returns the same error from then on, and can still be released. To try
// again, make a new engine.
var (
	// ErrOutOfMemory means that the GPU has no room for something.
	ErrOutOfMemory = errors.New("the GPU is out of memory")
	// ErrDeviceLost means that the GPU takes no more work.
	ErrDeviceLost = errors.New("the GPU device is lost")
)

var errReleased = errors.New("the engine has been released")

// guard does work on the GPU, unless that has failed for good: the binding aborts the process on some uses
// of a lost device, and a frame that ran out of memory leaves its objects half made.
func (p *presenter) guard(work func() error) (err error) {
	if p.failure != nil {
		return p.failure
	}
	defer func() {
		if thrown := recover(); thrown != nil {
			// Some of the binding's methods report only by a panic.
			if err, _ = thrown.(error); gpuFailure(err) == nil {
				panic(thrown)
			}
		}
		if p.failure = gpuFailure(cmp.Or(p.uploads.failure, err)); p.failure != nil {
			err = p.failure
		}
	}()
	return work()
}

// guarded is guard for work that has a result.
func guarded[T any](p *presenter, work func() (T, error)) (result T, _ error) {
	err := p.guard(func() (err error) {
		result, err = work()
		return err
	})
	return result, err
}

// gpuFailure returns nil unless err is of exhausted memory or a lost device. The binding calls both
// validation errors, and tells them apart only by the last of their many lines.
func gpuFailure(err error) error {
	raw, ok := errors.AsType[wgpu.Error](err)
	if !ok {
		return nil
	}
	place, _, _ := strings.Cut(err.Error(), raw.Error())
	switch text := strings.TrimSpace(raw.Error()); {
	case strings.HasSuffix(text, "Not enough memory left."):
		return fmt.Errorf("%s%w", place, ErrOutOfMemory)
	case strings.HasSuffix(text, "Parent device is lost"):
		return fmt.Errorf("%s%w", place, ErrDeviceLost)
	}
	return nil
}
