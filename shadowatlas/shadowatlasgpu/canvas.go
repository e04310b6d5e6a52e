package shadowatlasgpu

import (
	"errors"
	"slices"
	"unsafe"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/shadowatlas"
)

// move and step are their namesakes in canvas.wgsl.
type (
	move struct {
		Low, High, Source              [2]int32
		Restores, Before, First, Pitch uint32
	}
	step struct {
		Unused       [4]uint32
		First, Count uint32
		_            [2]uint32
	}
	// paddedStep has the alignment of a dynamic offset. The shader does not read its own fields.
	paddedStep struct {
		step
		blocks int32
		_      [256 - 4 - unsafe.Sizeof(step{})]byte
	}
)

// canvas is the buffer on which compute passes draw casters, since no texture takes atomics. Between plans it is all zeros.
type canvas struct {
	most    int // texels
	texels  gpu.GrowingBuffer
	crowded int // plans in a row that did not fit at once
	patches []Patch
	moves   list[move] // one for each patch
	steps   list[paddedStep]

	layout   *wgpu.BindGroupLayout
	pipeline *wgpu.ComputePipeline // made when first used
	groups   [2]gpu.Group
	hardware canvasHardware
}

func canvasShader() wgsl.Source {
	return wgsl.Join(wgsl.Const[uint32]("BLOCK", blockSide), wgsl.Embedded(shaders, "canvas.wgsl"))
}

func (c *canvas) init(scope *gpu.Scope) {
	c.most, c.moves.Usage, c.steps.Usage = largestCanvas, wgpu.BufferUsageStorage, wgpu.BufferUsageUniform
	c.texels = gpu.GrowingBuffer{Label: "shadow canvas", Usage: wgpu.BufferUsageStorage}
	c.hardware.init(scope)
	scope.Adopt(c)
}

func (c *canvas) compile(scope *gpu.Scope) {
	if c.layout != nil {
		return
	}
	steps := gpu.Uniform()
	steps.Buffer.HasDynamicOffset = true
	c.layout = scope.Layout("shadow copy", gpu.LayoutEntries(0, wgpu.ShaderStageCompute, steps, gpu.Storage(), gpu.WritableStorage(),
		gpu.Texture(wgpu.TextureSampleTypeUnfilterableFloat, wgpu.TextureViewDimension2D), gpu.WritableTexture(floatFormat, wgpu.TextureViewDimension2D)))
	c.pipeline = scope.ComputePipeline(scope.Shader("shadow copy", canvasShader()), "store", c.layout)
}

// Release frees the canvas's memory. It can be used again.
func (c *canvas) Release() {
	if c.texels.Buffer() == nil {
		return
	}
	c.texels.Release()
	c.moves.Release()
	c.steps.Release()
	c.groups[0].Release()
	c.groups[1].Release()
	c.hardware.release()
}

// wanted returns how many texels the canvas should have for a plan.
func (c *canvas) wanted(draws []shadowatlas.Draw) int {
	texels, drawn := canvasTexels(draws), drawnTexels(draws)
	if c.crowded++; 4*drawn <= c.texels.Size() {
		c.crowded = 0
	}
	if c.crowded > crowdedPlans {
		texels = max(texels, drawn+drawn/4)
	}
	return min(texels, c.most)
}

func (c *canvas) record(a *Atlas, encoder *wgpu.CommandEncoder, timer *gpu.Timer, draws []shadowatlas.Draw, host Host) (err error) {
	if host.Compute == nil {
		return errors.New("shadowatlas: a Computed atlas needs Host.Compute")
	}
	if size := 4 * c.wanted(draws); c.texels.Size() < size {
		c.Release() // first, so that the new buffer has no room to spare
		if _, err := c.texels.Reserve(a.scope.Device(), nil, size); err != nil {
			return err
		}
	}
	c.patches = appendPatches(c.patches[:0], draws, c.texels.Size()/4)
	c.listMoves(draws)
	err = errors.Join(c.moves.upload(a), c.steps.upload(a))
	if err == nil && host.Draw != nil {
		err = c.hardware.prepare(a, draws, c.patches)
	}
	for first, end, step := 0, 0, 0; first < len(c.patches) && err == nil; first = end {
		for end++; end < len(c.patches) && c.patches[end].First > 0; end++ {
		}
		if err = host.Compute(c.texels.Buffer(), c.patches[first:end]); err == nil && host.Draw != nil {
			err = c.hardware.record(encoder, timer, draws, c.patches[:end], first, host)
		}
		if err == nil {
			step, err = c.store(a, encoder, timer, draws, step, end)
		}
	}
	if err != nil {
		c.Release() // it may not be empty
	}
	return err
}

// listMoves starts a step wherever the canvas is used again, or the half changes.
func (c *canvas) listMoves(draws []shadowatlas.Draw) {
	c.moves.items, c.steps.items = slices.Grow(c.moves.items[:0], len(c.patches)), c.steps.items[:0]
	for i, p := range c.patches {
		d := &draws[p.Draw]
		if p.First == 0 || d.Half != draws[c.patches[i-1].Draw].Half {
			c.steps.items = append(c.steps.items, paddedStep{step: step{First: uint32(i)}})
		}
		s, texels := &c.steps.items[len(c.steps.items)-1], p.Scissor.Add(d.Viewport.Min)
		m := move{Low: pair(texels.Min), High: pair(texels.Max), Source: pair(d.From), Before: uint32(s.blocks), First: uint32(p.First), Pitch: uint32(p.Pitch)}
		if d.Restore {
			m.Restores = 1
		}
		c.moves.items = append(c.moves.items, m)
		s.Count, s.blocks = s.Count+1, s.blocks+int32(gpu.Workgroups(texels.Dx(), blockSide)*gpu.Workgroups(texels.Dy(), blockSide))
	}
}

// store runs the steps from one on that start before a patch, and returns the next.
func (c *canvas) store(a *Atlas, encoder *wgpu.CommandEncoder, timer *gpu.Timer, draws []shadowatlas.Draw, at, end int) (int, error) {
	pass := timer.Compute(encoder, "shadow copy")
	defer gpu.End(pass)
	pass.SetPipeline(c.pipeline)
	for ; at < len(c.steps.items) && int(c.steps.items[at].First) < end; at++ {
		s := &c.steps.items[at]
		half := draws[c.patches[s.First].Draw].Half
		group, err := c.groups[half].Get(a.scope.Device(), "shadow copy", c.layout, gpu.Entries(0,
			wgpu.BindGroupEntry{Buffer: c.steps.Buffer(), Size: uint64(unsafe.Sizeof(step{}))},
			gpu.Bind(c.moves.Buffer()), gpu.Bind(c.texels.Buffer()), gpu.Bind(a.restoredFrom(half)), gpu.Bind(a.texture.halves[half])))
		if err != nil {
			return at, err
		}
		pass.SetBindGroup(0, group, []uint32{uint32(at) * uint32(unsafe.Sizeof(*s))})
		pass.DispatchWorkgroups(blockColumns, gpu.Workgroups(int(s.blocks), blockColumns), 1)
	}
	return at, nil
}
