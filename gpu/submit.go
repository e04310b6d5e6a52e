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

	number    uint64 // among all recordings
	shared    sharedPass
	first     *recorded // what has been hoisted, if anything
	parts     []*recorded
	last      []func(*wgpu.CommandEncoder) // these record at its end
	uploads   smallUploads
	submitted bool
}

type recorded struct {
	encoder  *wgpu.CommandEncoder
	finished *parallel.Task // nil if no other core may finish it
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

func (r *recorded) finish() {
	if r.commands == nil && r.fault == nil {
		r.commands, r.fault = r.encoder.TryFinish(nil)
	}
}

// handOver has another core finish it.
func (r *recorded) handOver() {
	finishing.RLock()
	r.finished = parallel.Go(func() {
		defer finishing.RUnlock()
		r.finish()
	})
}

func (r *recorded) release() {
	r.finished.Wait()
	unsubmitted.remove(r.encoder)
	r.encoder.Release()
	r.commands.Release()
}

// Next begins an encoder, whose commands will run after those of the ones before. Do not use those again.
func (r *Recording) Next() (*wgpu.CommandEncoder, error) {
	if len(r.parts) == 0 {
		if err := lateFault(r.Device); err != nil {
			return nil, err
		}
		r.number = recordings.Add(1)
	}
	next, err := r.newPart()
	if err != nil {
		return nil, err
	}
	r.shared.end()
	if len(r.parts) > 0 {
		r.parts[len(r.parts)-1].handOver()
	}
	r.parts = append(r.parts, next)
	return next.encoder, nil
}

func (r *Recording) newPart() (*recorded, error) {
	encoder, err := r.Device.TryCreateCommandEncoder(&wgpu.CommandEncoderDescriptor{Label: r.Label})
	if err != nil {
		return nil, err
	}
	unsubmitted.add(encoder, r)
	return &recorded{encoder: encoder}, nil
}

// start returns the encoder whose commands run before all others.
func (r *Recording) start() (_ *wgpu.CommandEncoder, err error) {
	if r.first == nil {
		if r.first, err = r.newPart(); err != nil {
			return nil, err
		}
	}
	return r.first.encoder, nil
}

// Submit submits all the encoders, or none if any has a fault. What was hoisted is then left to [Recording.Reset].
func (r *Recording) Submit() error {
	if r.first != nil && len(r.parts) > 1 {
		r.first.handOver()
	}
	r.shared.end()
	for _, record := range r.last {
		record(r.parts[len(r.parts)-1].encoder)
	}
	return r.submit(r.parts)
}

func (r *Recording) submit(parts []*recorded) error {
	if r.first != nil {
		parts = slices.Concat([]*recorded{r.first}, parts)
	}
	// The last are the least likely to have been begun.
	for _, part := range slices.Backward(parts) {
		if part.finished == nil {
			part.finish()
		} else {
			part.finished.Take()
		}
	}
	commands := make([]*wgpu.CommandBuffer, len(parts))
	var faults error
	for i, part := range parts {
		part.finished.Wait()
		commands[i], faults = part.commands, errors.Join(faults, part.fault)
	}
	queue := r.Device.GetQueue()
	defer queue.Release()
	if faults = errors.Join(faults, r.uploads.write(queue)); faults != nil {
		return fmt.Errorf("%s: %w", r.Label, faults)
	}
	queue.Submit(commands...)
	r.submitted = true
	return nil
}

// Release is [Recording.Reset], and also frees the buffer for small uploads.
func (r *Recording) Release() {
	r.Reset()
	r.uploads.buffer.Release()
	r.uploads = smallUploads{}
}

// Reset frees the encoders, submitted or not, and the recording may then begin again. What was written or hoisted lands either way.
func (r *Recording) Reset() {
	r.shared.end()
	for _, part := range r.parts {
		part.release()
	}
	if r.first != nil {
		if !r.submitted {
			_ = r.submit(nil) // as a write to the queue would; a fault here has been reported, or the device is lost
		}
		r.first.release()
	}
	r.first, r.submitted, r.uploads.bytes = nil, false, r.uploads.bytes[:0]
	r.parts, r.last = slices.Delete(r.parts, 0, len(r.parts)), slices.Delete(r.last, 0, len(r.last))
}
