package shgpu

import (
	"fmt"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh/trace"
)

// Hook is a host's any-hit shader, which cuts holes in surfaces whose material has a [trace.Material.Hook].
type Hook struct {
	// Shader returns WGSL that defines trace_hook, as [trace.Options] says, with its bindings from a slot on.
	// It is joined to every shader that traces, so give its names a prefix.
	Shader func(wgsl.Slot) wgsl.Source
	// Layout and Entries are of those bindings, in the compute stage, from [trace.Bindings] on.
	// Each upload calls Entries. Both may be nil.
	Layout  []wgpu.BindGroupLayoutEntry
	Entries func() []wgpu.BindGroupEntry
}

// SetHook replaces the hook, or with nil removes it. That starts a new generation, which needs an upload
// before its first pass. After an error nothing has changed.
func (t *Tracer) SetHook(hook *Hook) error {
	if t.released {
		return gpu.ErrReleased
	}
	scope, entries := gpu.NewScope(t.scope.Device()), TracerLayoutEntries(0)
	if hook != nil {
		entries = append(entries, hook.Layout...)
		trial := gpu.NewScope(scope.Device())
		defer trial.Release()
		if trial.Shader("the tracer's hook", tracerShader(0, hook, trace.Options{})); trial.Err() != nil {
			return fmt.Errorf("sh: %w", trial.Err())
		}
	}
	layout := scope.Layout("tracer", entries)
	if err := scope.Err(); err != nil {
		return fmt.Errorf("sh: %w", err)
	}
	t.groups.Release()
	t.hooked.Release()
	t.hooked, t.hook, t.layout, t.group, t.generation = scope, hook, layout, nil, t.generation+1
	return nil
}

func tracerShader(group uint32, hook *Hook, options trace.Options) wgsl.Source {
	if options.Hooked = hook != nil; hook == nil {
		return options.Shader(wgsl.Slot{Group: group})
	}
	return wgsl.Join(options.Shader(wgsl.Slot{Group: group}), hook.Shader(wgsl.Slot{Group: group, Binding: trace.Bindings}))
}

func (t *Tracer) bind() (err error) {
	var hooked []wgpu.BindGroupEntry
	if t.hook != nil && t.hook.Entries != nil {
		hooked = t.hook.Entries()
	}
	t.group, err = t.groups.Get(t.scope.Device(), "tracer", t.layout, t.Entries(0), hooked)
	return err
}
