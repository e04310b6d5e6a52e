package render

import (
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// debugPass shows the renderer's workings in place of the lit G-buffer.
type debugPass struct{ lightingPipelines }

func newDebugPass(reader gbufferReader) *debugPass {
	return &debugPass{reader.lighting("debug", debugShader, reader.scene.decalLayout)}
}

func (p *debugPass) record(rec *recording, v *view) error {
	if v.Debug == DebugNone {
		return nil
	}
	pipeline, err := p.current()
	if err != nil {
		return err
	}
	decals, err := v.decals.group(p.scene)
	if err != nil {
		return err
	}
	pass := beginOverGBuffer(rec, v, "debug", v.targets.lit())
	defer gpu.End(pass)
	pass.SetBindGroup(ownGroup, decals, nil)
	dispatchOver(pass, pipeline, v.Rect.Size())
	return nil
}

func debugShader() wgsl.Source {
	return wgsl.Join(
		wgsl.Const("DEBUG_DEPTH", uint32(DebugDepth)), wgsl.Const("DEBUG_NORMAL", uint32(DebugNormal)),
		wgsl.Const("DEBUG_CLUSTERS", uint32(DebugClusters)), wgsl.Const("DEBUG_SLICES", uint32(DebugSlices)), wgsl.Const("DEBUG_ATLAS", uint32(DebugAtlas)),
		wgsl.Const("DEBUG_PROBES", uint32(DebugProbes)), wgsl.Const("DEBUG_INDIRECT", uint32(DebugIndirect)), wgsl.Const("DEBUG_DECALS", uint32(DebugDecals)),
		decalfx.Shader(wgsl.Slot{Group: ownGroup}), wgsl.Embedded(shaders, "debug.wgsl", "debug_light.wgsl", "debug_decals.wgsl"))
}
