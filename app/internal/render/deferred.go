package render

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/lights"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// deferredPass lights the G-buffer in compute.
type deferredPass struct {
	gbufferReader
	pipelines map[lights.Needs]*wgpu.ComputePipeline
}

func newDeferredPass(reader gbufferReader) *deferredPass {
	return &deferredPass{reader, map[lights.Needs]*wgpu.ComputePipeline{}}
}

// record also runs under a debug view that has contact occlusion, whose blockers must be lit as they really are.
func (p *deferredPass) record(rec *recording, v *view) error {
	if v.Debug != DebugNone && !v.targets.contacting {
		return nil
	}
	needs := p.scene.lights.Needs()
	if p.pipelines[needs] == nil {
		p.pipelines[needs] = p.pipeline(p.shader("deferred", needs, wgsl.Embedded(shaders, "deferred.wgsl")), "deferred")
		if err := p.scope.Err(); err != nil {
			return err
		}
	}
	pass := beginOverGBuffer(rec, v, "deferred", v.targets.lit())
	defer gpu.End(pass)
	dispatchOver(pass, p.pipelines[needs], v.Rect.Size())
	return nil
}
