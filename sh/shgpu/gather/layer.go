package gather

import (
	"errors"
	"fmt"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

// Layer is one more surface in each pixel, such as a clear coat or the nearest glass, of which only the reflection is traced.
// Its textures are as in [Frame]. Its reflections have no history, so they are noisier. The zero value is no layer.
type Layer struct{ Depth, Normals *wgpu.TextureView }

// Layers are a view's. [View.LayerEntries] takes the same index.
type Layers [2]Layer

func (l Layers) check(matte bool) error {
	for i, layer := range l {
		if (layer.Depth == nil) != (layer.Normals == nil) || matte && layer.Depth != nil {
			return fmt.Errorf("gather: layer %d needs both Depth and Normals, and a frame that is not Matte", i)
		}
	}
	return nil
}

// Reflect traces layers that were not ready for [Frame.Layers]. That takes a pass of its own, which waits for its own longest
// path. Call it after a Gather. Each index may be traced once in a submit.
func (v *View) Reflect(encoder *wgpu.CommandEncoder, timer *gpu.Timer, layers Layers) error {
	if v.scope == nil || v.gatherer.released {
		return gpu.ErrReleased
	}
	if v.memory == nil {
		return errors.New("gather: Reflect needs a Gather before it")
	}
	if err := layers.check(v.memory.matte); err != nil {
		return err
	}
	r := recorder{View: v, encoder: encoder, timer: timer}
	r.bindLayers(layers)
	r.reflect()
	return r.err
}

// LayerEntries returns what is like [View.Entries], but gather_reflection then gives a layer's.
func (v *View) LayerEntries(index int) gpu.Resources {
	return func(firstBinding uint32) []wgpu.BindGroupEntry {
		entries := v.Entries(firstBinding)
		entries[len(entries)-1].TextureView = v.memory.layers[index]
		return entries
	}
}

// boundLayer is a layer that is to be traced.
type boundLayer struct {
	index int
	*round
}

func (r *recorder) bindLayers(layers Layers) {
	r.layers = layers
	for i, layer := range layers {
		if layer.Depth == nil || r.err != nil {
			continue
		}
		if r.layerRounds[i] == nil {
			r.layerRounds[i] = r.newRound()
		}
		u := r.latest
		u.Continues, u.Layer, u.WarmSteps, u.Pace = 0, uint32(1+i), min(u.WarmSteps, briefSteps), steady
		if r.err = r.memory.reserveLayer(r.gatherer, i); r.err != nil {
			return
		}
		r.err = r.bindInputs(r.encoder, r.layerRounds[i], u, layer.Depth, layer.Normals, nil, nil)
		r.bound = append(r.bound, boundLayer{i, r.layerRounds[i]})
	}
}

// planLayers adds their cells to the jobs.
func (r *recorder) planLayers(recalled *wgpu.TextureView) {
	for _, layer := range r.bound {
		r.pass.SetBindGroup(inputGroup, layer.group, nil)
		r.plan(recalled, r.memory.layers[layer.index])
	}
}

// filterLayers borrows the older history, which the next round overwrites without reading.
func (r *recorder) filterLayers() {
	m := r.memory
	for _, layer := range r.bound {
		r.pass.SetBindGroup(inputGroup, layer.group, nil)
		r.run(variant{kernel: specularMean}, m.pixelGroups(), m.layers[layer.index], m.reflectionHistory[0], m.memories, m.reflectionHistory[1])
		r.run(variant{kernel: specularFilter}, m.pixelGroups(), m.reflectionHistory[1], m.layers[layer.index])
	}
}

// reflect traces the layers alone.
func (r *recorder) reflect() {
	if len(r.bound) == 0 {
		return
	}
	m := r.memory
	r.round = r.bound[0].round
	m.clearJobs(r.encoder)
	r.within("reflections", func() { r.planLayers(m.history[0]) })
	r.trace("reflections", m.history[0])
	r.within("reflections", r.filterLayers)
}
