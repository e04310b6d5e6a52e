package gpu

import (
	"runtime"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"
)

// Stager makes uploads that must happen where they stand in an encoder. A new buffer to copy from is allocated and
// zeroed first, which costs more than filling it. So small uploads share one, and while large ones come in every frame,
// theirs are used again. That takes an encoder from [Submit] or a [Recording]. The zero value is ready.
type Stager struct {
	kept             []*keptStaging
	frame, lastLarge uint64
	recurs           bool // the last frame had a large upload
}

type keptStaging struct {
	buffer  *wgpu.Buffer
	state   slotState
	encoder *wgpu.CommandEncoder // while it is recorded
	used    uint64               // the frame
}

const (
	leastKept, mostKept = 256 << 10, 32 << 20 // bytes
	mostKeptBuffers     = 4 * framesInFlight
)

// Begin starts a frame.
func (s *Stager) Begin() {
	s.recurs = s.frame > 0 && s.lastLarge == s.frame
	s.frame++
	s.kept = slices.DeleteFunc(s.kept, func(k *keptStaging) bool {
		if k.state == slotRecorded && !unsubmitted.has(k.encoder) {
			k.remap()
		}
		unwanted := k.state == slotFree || s.frame-k.used > 2*framesInFlight
		if unwanted {
			k.buffer.Release()
		}
		return unwanted
	})
}

func (k *keptStaging) remap() {
	k.state, k.encoder = slotMapping, nil
	err := k.buffer.TryMapAsync(wgpu.MapModeWrite, 0, k.buffer.GetSize(), func(status wgpu.MapAsyncStatus) {
		if k.state = slotFree; status == wgpu.MapAsyncStatusSuccess {
			k.state = slotMapped
		}
	})
	if err != nil {
		k.state = slotFree
	}
}

// Staged is the bytes of an upload.
type Staged struct {
	encoder *wgpu.CommandEncoder
	buffer  *wgpu.Buffer
	offset  int
}

// Copy records a copy of size bytes, from an offset in the upload to one in a buffer. All three are multiples of 4.
func (s Staged) Copy(from int, to *wgpu.Buffer, at, size int) error {
	return Outside(s.encoder).TryCopyBufferToBuffer(s.buffer, uint64(s.offset+from), to, uint64(at), uint64(size))
}

// Stage calls fill, which must write all of size bytes, a multiple of 4. It then calls record, to copy them in the encoder.
func (s *Stager) Stage(device *wgpu.Device, encoder *wgpu.CommandEncoder, size int, fill func([]byte), record func(Staged) error) error {
	if staged, ok := stageSmall(encoder, size, fill); ok {
		return record(staged)
	}
	// In a browser a mapped range is only a copy.
	keeps := runtime.GOOS != "js" && size >= leastKept && size <= mostKept && unsubmitted.has(encoder)
	at := -1
	if keeps {
		s.lastLarge = s.frame
		at = slices.IndexFunc(s.kept, func(k *keptStaging) bool {
			return k.state == slotMapped && k.buffer.GetSize() >= uint64(size) && k.buffer.GetSize() <= 2*uint64(size)
		})
	}
	if at >= 0 {
		k := s.kept[at]
		fill(k.buffer.GetMappedRange(0, uint(size)))
		k.state, k.encoder, k.used = slotRecorded, encoder, s.frame
		if err := k.buffer.TryUnmap(); err != nil {
			return err
		}
		return record(Staged{encoder, k.buffer, 0})
	}
	room := size
	if keeps = keeps && s.recurs && len(s.kept) < mostKeptBuffers; keeps {
		room += size / 32 * 4 // as the next frame's may be a little larger
	}
	buffer, err := newStaging(device, room, func(bytes []byte) { fill(bytes[:size]) })
	if err != nil {
		return err
	}
	if keeps {
		s.kept = append(s.kept, &keptStaging{buffer, slotRecorded, encoder, s.frame})
	} else {
		defer buffer.Release()
	}
	return record(Staged{encoder, buffer, 0})
}

// Release frees the buffers that are kept.
func (s *Stager) Release() {
	for _, k := range s.kept {
		k.buffer.Release()
	}
	*s = Stager{}
}
