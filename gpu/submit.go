package gpu

import (
	"errors"
	"fmt"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu/parallel"
)

// Submit gives record an encoder and submits it, unless recording or validation fails. It does not wait.
// A browser validates later, so there the fault is returned by a later call, and by all after it.
func Submit(device *wgpu.Device, label string, record func(*wgpu.CommandEncoder) error) error {
	r := Recording{Device: device, Label: label}
	defer r.Release()
	encoder, err := r.Next()
	if err != nil {
		return err
	}
	if err := record(encoder); err != nil {
		return err
	}
	return r.Submit()
}

// Recording is a sequence of command encoders that are submitted together. Most of an encoder's CPU cost is in
// finishing it, which validates its commands and passes them to the driver, so they are finished in parallel.
type Recording struct {
	Device *wgpu.Device
	Label  string

	encoders []*wgpu.CommandEncoder
}

// Next begins an encoder, whose commands will run after those of the ones before.
func (r *Recording) Next() (*wgpu.CommandEncoder, error) {
	if len(r.encoders) == 0 {
		if err := lateFault(r.Device); err != nil {
			return nil, err
		}
	}
	encoder, err := r.Device.TryCreateCommandEncoder(&wgpu.CommandEncoderDescriptor{Label: r.Label})
	if err != nil {
		return nil, err
	}
	unsubmitted.add(encoder)
	r.encoders = append(r.encoders, encoder)
	return encoder, nil
}

// Submit submits all the encoders, or none if any has a fault.
func (r *Recording) Submit() error {
	count := len(r.encoders)
	commands, faults := make([]*wgpu.CommandBuffer, count), make([]error, count)
	// A fault may be reported to the wrong one of these calls, but is never lost, and no other call is under way.
	parallel.Each(count, count, func(i int) { commands[i], faults[i] = r.encoders[i].TryFinish(nil) })
	defer func() {
		for _, buffer := range commands {
			if buffer != nil {
				buffer.Release()
			}
		}
	}()
	if err := errors.Join(faults...); err != nil {
		return fmt.Errorf("%s: %w", r.Label, err)
	}
	queue := r.Device.GetQueue()
	defer queue.Release()
	queue.Submit(commands...)
	return nil
}

// Release frees the encoders, submitted or not. The recording may then begin again.
func (r *Recording) Release() {
	for _, encoder := range r.encoders {
		unsubmitted.remove(encoder)
		encoder.Release()
	}
	r.encoders = slices.Delete(r.encoders, 0, len(r.encoders))
}
