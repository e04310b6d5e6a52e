package instancinggpu

import (
	"unsafe"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/instancing"
)

// List is what some views see, as indirect draws. Keep one for each camera, and one for all
// the shadow maps, from frame to frame.
type List struct {
	// Bypass turns off frustum and occlusion culling, so that a cull keeps every instance whose layers match.
	// The levels of detail stay the same.
	Bypass bool
	// Chooser, if set, gives all views their levels of detail, and their gauges are ignored.
	Chooser *Chooser

	culler *Culler
	budget budget
	scope  *gpu.Scope

	params              *wgpu.Buffer
	views, slots, draws buffer // the marks follow the slots
	seen, pyramid       buffer
	use                 gpu.LastUse
	remembers           bool // whether a late cull has filled seen
	groups              struct{ common, views, late, draws gpu.Group }

	// These describe the last cull.
	rows       rows
	runs       []instancing.Run
	batchCount int
	sent       params
	flushes    uint64
	lateDue    bool
	skipped    bool // its late phase is empty

	feedback *gpu.Feedback[totals]
	// recorded is the serial number of the last feedback. Those up to outdated precede an empty cull.
	recorded, outdated uint64

	released bool
}

// Stats describes a cull.
type Stats struct {
	// Drawn is the number of instances that passed culling, summed over the views or over both phases.
	Drawn int
	// Overflowed is the number of views whose instances did not fit in the list. They are drawn correctly but slowly,
	// because every partly visible batch is drawn in full. The list grows once this has been read back.
	Overflowed int
}

// NewList returns a list with no views.
func (c *Culler) NewList() (*List, error) {
	if c.released {
		return nil, gpu.ErrReleased
	}
	l := &List{
		culler: c, budget: defaultBudget, scope: gpu.NewScope(c.device),
		views: c.storage("views"), slots: c.storage("visible instances"), draws: c.storage("indirect draws"),
		seen: c.storage("instances seen"), pyramid: c.storage("depth pyramid"),
		rows: rows{filling: map[rowKey]uint32{}},
	}
	l.draws.Usage |= wgpu.BufferUsageIndirect
	l.params = l.scope.Buffer("cull", int(unsafe.Sizeof(params{})), wgpu.BufferUsageUniform|wgpu.BufferUsageCopyDst)
	l.feedback = gpu.NewFeedback[totals](l.scope, "cull totals")
	err := l.scope.Err()
	if err == nil {
		_, err = l.slots.reserve(c.device, nil, 0)
	}
	if err != nil {
		l.Release()
		return nil, err
	}
	c.owned[l] = struct{}{}
	return l, nil
}

// Release frees the list's GPU objects.
func (l *List) Release() {
	l.released = true
	for _, b := range []*buffer{&l.views, &l.slots, &l.draws, &l.seen, &l.pyramid} {
		b.Release()
	}
	for _, g := range []*gpu.Group{&l.groups.common, &l.groups.views, &l.groups.late, &l.groups.draws} {
		g.Release()
	}
	l.scope.Release()
	delete(l.culler.owned, l)
}

// Runs returns the runs of the last cull, sorted by pipeline, then unmirrored before mirrored, then by
// material. They cover the whole scene, seen or not. Do not change the slice.
func (l *List) Runs() []instancing.Run { return l.runs }

// Draw draws what a view of the last cull sees of a run. The host has set the pipeline, the bind groups
// and the geometry. It returns the number of indirect draws, one for each batch, all made in one call.
// It panics if the view or the run is out of range.
func (l *List) Draw(pass *wgpu.RenderPassEncoder, view int, run instancing.Run) (draws int) {
	if !l.holds(run) {
		panic("instancing: the run is not from this list's last cull")
	}
	if l.skipped && view == Late {
		return 0
	}
	if l.use.Mark(); run.Count > 0 {
		first := l.firstDraw(view) + run.First
		gpu.DrawIndexedIndirect(pass, l.draws.Buffer(), uint64(first*drawSize), uint32(run.Count))
	}
	return run.Count
}

func (l *List) holds(run instancing.Run) bool {
	return run.First >= 0 && run.Count >= 0 && run.First+run.Count <= l.batchCount
}

func (l *List) firstDraw(view int) int { return int(l.rows.ofView[view]) * l.batchCount }

// Submitted tells the list that every encoder it has recorded into has been submitted, or dropped.
// Without it the pictures are still right, but there are no statistics and a full list never grows.
func (l *List) Submitted() { l.feedback.Submitted() }

// Stats describes the newest cull that the GPU has finished, which is usually a few frames old.
func (l *List) Stats() Stats {
	t, serial := l.feedback.Latest()
	if serial <= l.outdated {
		return Stats{}
	}
	return Stats{Drawn: int(t.drawnHigh)<<drawnLowBits + int(t.drawnLow), Overflowed: int(t.overflowed)}
}

// Part returns [instancing.Shader] and its bindings, for [gpu.Scope.Compose]. Bind it with [List.Entries].
func Part(stages wgpu.ShaderStage) gpu.Part {
	return gpu.Part{Shader: instancing.Shader, Layout: LayoutEntries(0, stages)}
}

// LayoutEntries returns the layout of the [instancing.Bindings] bindings of [instancing.Shader].
func LayoutEntries(firstBinding uint32, stages wgpu.ShaderStage) []wgpu.BindGroupLayoutEntry {
	return gpu.LayoutEntries(firstBinding, stages, gpu.Storage(), gpu.Storage(), gpu.Storage())
}

// Entries returns the resources for [LayoutEntries]. They serve direct draws too, even before any cull.
// Uploads and culls may change them, so give them to a [gpu.Group].
func (l *List) Entries(firstBinding uint32) []wgpu.BindGroupEntry {
	return gpu.Entries(firstBinding, gpu.Bind(l.culler.instances.Buffer()), gpu.Bind(l.culler.members.Buffer()), gpu.Bind(l.slots.Buffer()))
}
