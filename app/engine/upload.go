package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/app/internal/render/rehearsal"
)

// loader reads models on goroutines of their own, and lists them in the order they were asked for.
type loader struct{ asked mailbox[*Model] }

// upload is a model's way from its file to the GPU.
type upload struct {
	read   chan outcome // holds the result of reading
	source *asset.Model
	node   int            // the first that may have parts left
	pieces []*asset.Model // each keeps some parts on the GPU until the whole is held

	// What the pieces hold.
	meshes    map[*asset.Mesh]bool
	materials map[*asset.Material]bool
}

func (l *loader) read(m *Model, read func() (*asset.Model, error)) {
	result := make(chan outcome, 1)
	m.upload.read = result
	l.asked.put(m)
	go func() {
		model, err := read()
		result <- outcome{model, err}
	}()
}

func (l *loader) add(m *Model, model *asset.Model) {
	if m.upload.source = model; model == nil {
		m.outcome.Store(&outcome{err: errors.New("the model is nil")})
		return
	}
	m.source.Store(&source{model: model})
	l.asked.put(m)
}

// uploads is the render thread's side of loading.
type uploads struct {
	loader    *loader
	world     *world.World
	rehearsal *rehearsal.Rehearsal
	pending   []*Model
	arrived   int   // counts the loads that are no longer on their way
	failure   error // of the GPU itself, which ends more than a model
}

// A frame in a window spends a fifth of the last one's time on uploads, within these bounds. With a
// fixed time, slow frames would take minutes to load a model. It always makes one step.
const leastUploadTime, mostUploadTime = 3 * time.Millisecond, 200 * time.Millisecond

func loadingTime(lastFrame time.Duration) time.Duration {
	return min(max(lastFrame/5, leastUploadTime), mostUploadTime)
}

// advance uploads a little, of the models that have been read.
func (u *uploads) advance(lastFrame time.Duration) {
	deadline := time.Now().Add(loadingTime(lastFrame))
	u.each(func(m *Model) {
		for m.outcome.Load() == nil && time.Now().Before(deadline) && (m.upload.source != nil || len(m.upload.read) > 0) {
			u.step(m)
		}
	})
}

func (u *uploads) loading() bool {
	return slices.ContainsFunc(u.pending, func(m *Model) bool { return m.outcome.Load() == nil })
}

// finishAll waits for every model.
func (u *uploads) finishAll() { u.each(u.finish) }

func (u *uploads) each(work func(*Model)) {
	u.pending = slices.DeleteFunc(append(u.pending, u.loader.asked.take()...), func(m *Model) bool {
		if work(m); m.outcome.Load() == nil {
			return false
		}
		u.arrived++
		return true
	})
}

func (u *uploads) finish(m *Model) {
	for m.outcome.Load() == nil && m.upload.source == nil {
		u.step(m)
	}
	if m.outcome.Load() == nil {
		u.settle(m, u.world.Hold(m.upload.source))
	}
}

func (u *uploads) step(m *Model) {
	up := &m.upload
	if up.source == nil {
		result := <-up.read
		if up.source = result.model; result.err != nil {
			u.settle(m, result.err)
		}
		return
	}
	if parts := up.nextParts(); len(parts) > 0 {
		piece := &asset.Model{Nodes: []asset.Node{{Parent: asset.NoParent, Transform: asset.At(0, 0, 0), Parts: parts}}}
		// A part that fails fails again below, with its node's name.
		if err := u.world.Hold(piece); err == nil {
			up.pieces = append(up.pieces, piece)
			return
		} else if gpuFailure(err) != nil {
			u.settle(m, err)
			return
		}
	}
	u.settle(m, u.world.Hold(up.source))
}

// stepVertices is about a millisecond's work.
const stepVertices = 1 << 13

// nextParts returns a step's worth of the parts that are not on the GPU yet. A new material, which may
// have maps to upload, ends the step.
func (up *upload) nextParts() (parts []asset.Part) {
	if up.meshes == nil {
		up.meshes, up.materials = map[*asset.Mesh]bool{}, map[*asset.Material]bool{}
	}
	for vertices := 0; up.node < len(up.source.Nodes); up.node++ {
		for _, part := range up.source.Nodes[up.node].AllParts() {
			knownMesh, knownMaterial := up.meshes[part.Mesh], up.materials[part.Material]
			if knownMesh && knownMaterial {
				continue
			}
			up.meshes[part.Mesh], up.materials[part.Material], parts = true, true, append(parts, part)
			if !knownMesh && part.Mesh != nil {
				vertices += len(part.Mesh.Positions)
			}
			if !knownMaterial || vertices >= stepVertices {
				return parts
			}
		}
	}
	return parts
}

func (u *uploads) settle(m *Model, err error) {
	result := &outcome{model: m.upload.source}
	if err != nil {
		if result = (&outcome{err: err}); m.name != "" {
			result.err = fmt.Errorf("%s: %w", m.name, err)
		}
		if failure := gpuFailure(result.err); failure != nil {
			u.failure, result.err = cmp.Or(u.failure, result.err), failure
		}
	}
	for _, piece := range m.upload.pieces {
		u.world.Drop(piece)
	}
	if err != nil {
		m.source.Store(nil)
	} else if !m.urgent {
		m.source.Store(&source{model: result.model})
	}
	if err == nil {
		u.rehearsal.AddModel(result.model)
	}
	m.upload = upload{}
	m.outcome.Store(result)
}

func (u *uploads) unload(m *Model) {
	if model := m.Asset(); model != nil {
		u.rehearsal.RemoveModel(model)
		u.world.Drop(model)
	}
	for _, variant := range m.variants {
		u.rehearsal.RemoveModel(variant)
		u.world.Drop(variant)
	}
	m.variants = nil
	u.settle(m, ErrUnloaded)
}

// shown returns what to show for a model, which is nil while it loads.
func (u *uploads) shown(m *Model, variant string) (*asset.Model, error) {
	if m.urgent {
		u.finish(m)
	}
	switch o := m.outcome.Load(); {
	case o == nil:
		return nil, nil
	case o.err != nil || variant == "":
		return o.model, o.err
	}
	return u.variant(m, variant)
}
