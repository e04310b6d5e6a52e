package gpu

import (
	"errors"
	"fmt"
	"slices"
	"sync"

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
// finishing it, which validates its commands and passes them to the driver. So other cores finish each while the next is recorded.
type Recording struct {
	Device *wgpu.Device
	Label  string
	// Sharing applies from the next compute pass on. Default: [ShareNone].
	Sharing Sharing

	shared  sharedPass
	parts   []*recorded
	uploads []*smallUploads
}

type recorded struct {
	encoder  *wgpu.CommandEncoder
	finished *parallel.Task // nil for the last
	commands *wgpu.CommandBuffer
	fault    error
}

// finishing is shared by the encoders that are being finished. The binding may give one call's fault to another
// that is under way, so calls that can fail through no bug, such as compiling a user's shader, wait for them.
var finishing sync.RWMutex

func awaitFinishing() {
	finishing.Lock()
	defer finishing.Unlock()
}

func (r *recorded) finish() { r.commands, r.fault = r.encoder.TryFinish(nil) }

// Next begins an encoder, whose commands will run after those of the ones before. Do not use those again.
func (r *Recording) Next() (*wgpu.CommandEncoder, error) {
	if len(r.parts) == 0 {
		if err := lateFault(r.Device); err != nil {
			return nil, err
		}
	}
	encoder, err := r.Device.TryCreateCommandEncoder(&wgpu.CommandEncoderDescriptor{Label: r.Label})
	if err != nil {
		return nil, err
	}
	r.shared.end()
	unsubmitted.add(encoder, r)
	if len(r.parts) > 0 {
		last := r.parts[len(r.parts)-1]
		finishing.RLock()
		last.finished = parallel.Go(func() {
			defer finishing.RUnlock()
			last.finish()
		})
	}
	r.parts = append(r.parts, &recorded{encoder: encoder})
	return encoder, nil
}

// Submit submits all the encoders, or none if any has a fault.
func (r *Recording) Submit() error {
	r.shared.end()
	commands := make([]*wgpu.CommandBuffer, len(r.parts))
	var faults error
	// The last are the least likely to have been begun.
	for _, part := range slices.Backward(r.parts) {
		if part.finished == nil {
			part.finish()
		} else {
			part.finished.Take()
		}
	}
	for i, part := range r.parts {
		part.finished.Wait()
		commands[i], faults = part.commands, errors.Join(faults, part.fault)
	}
	queue := r.Device.GetQueue()
	defer queue.Release()
	for _, u := range r.uploads {
		faults = errors.Join(faults, u.write(queue))
	}
	if faults != nil {
		return fmt.Errorf("%s: %w", r.Label, faults)
	}
	queue.Submit(commands...)
	return nil
}

// Release frees the encoders, submitted or not. The recording may then begin again.
func (r *Recording) Release() {
	r.shared.end()
	for _, part := range r.parts {
		part.finished.Wait()
		unsubmitted.remove(part.encoder)
		part.encoder.Release()
		if part.commands != nil {
			part.commands.Release()
		}
	}
	for _, u := range r.uploads {
		u.end()
	}
	r.parts, r.uploads = slices.Delete(r.parts, 0, len(r.parts)), slices.Delete(r.uploads, 0, len(r.uploads))
}
