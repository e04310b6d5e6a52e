package shgpu

import (
	"fmt"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/sh/trace"
)

// Hook is a host's any-hit shader, which cuts holes in surfaces whose material has a [trace.Material.Hook].
type Hook struct {
	// Parts follow the tracer's own, in the compute stage. Their WGSL defines trace_hook, as [trace.Options] says.
	// It is joined to every shader that traces, so give its names a prefix.
	Parts gpu.Parts
	// Resources has one function per part. Every upload calls them.
	Resources []gpu.Resources
}

// SetHook replaces the hook, or removes it if hook is nil. [Tracer.Generation] changes, and [Tracer.Upload] must come
// before the next pass that traces. After an error nothing has changed.
func (t *Tracer) SetHook(hook *Hook) error {
	if t.released {
		return gpu.ErrReleased
	}
	scope, parts, resources := gpu.NewScope(t.scope.Device()), tracerParts(hook, trace.Options{}), []gpu.Resources{t.Entries}
	if hook != nil {
		resources = append(resources, hook.Resources...)
		trial := gpu.NewScope(scope.Device())
		defer trial.Release()
		if trial.Shader("the tracer's hook", parts.Shader(0)); trial.Err() != nil {
			return fmt.Errorf("sh: %w", trial.Err())
		}
	}
	bound := scope.Compose("tracer", parts...)
	if err := scope.Err(); err != nil {
		return fmt.Errorf("sh: %w", err)
	}
	t.hooked.Release()
	t.hooked, t.hook, t.bound, t.resources, t.group, t.generation = scope, hook, bound, resources, nil, t.generation+1
	return nil
}

func (t *Tracer) bind() (err error) {
	t.group, err = t.bound.Bind(t.resources...)
	return err
}

func tracerParts(hook *Hook, options trace.Options) gpu.Parts {
	if options.Hooked = hook != nil; hook == nil {
		return gpu.Parts{TracerPart(options)}
	}
	return append(gpu.Parts{TracerPart(options)}, hook.Parts...)
}
