package engine

import (
	"image"
	"image/color"
	"image/draw"
	"runtime"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/decalfx"
)

func fillImage(img *image.NRGBA, c mgl32.Vec3, alpha uint8) *image.NRGBA {
	draw.Draw(img, img.Rect, image.NewUniform(color.NRGBA{uint8(255 * c[0]), uint8(255 * c[1]), uint8(255 * c[2]), alpha}), image.Point{}, draw.Src)
	return img
}

func squareImage(side int, c mgl32.Vec3) *image.NRGBA {
	return fillImage(image.NewNRGBA(image.Rect(0, 0, side, side)), c, 255)
}

func mapped(img *image.NRGBA, mode asset.AlphaMode) *asset.Model {
	model := glowing(mgl32.Vec3{1, 1, 1})
	model.Nodes[0].Parts[0].Material.BaseColorMap.Image, model.Nodes[0].Parts[0].Material.AlphaMode = img, mode
	return model
}

// quadsAt returns a mesh with a quad at each X.
func quadsAt(xs ...float32) *asset.Mesh {
	mesh, quad := &asset.Mesh{}, asset.Quad()
	for _, x := range xs {
		for _, index := range quad.Indices {
			mesh.Indices = append(mesh.Indices, uint32(len(mesh.Positions))+index)
		}
		for _, p := range quad.Positions {
			mesh.Positions = append(mesh.Positions, p.Add(mgl32.Vec3{x}))
		}
	}
	return mesh
}

func hitAt(t *Tick, x float32) bool {
	_, ok := t.Raycast(Ray{Origin: mgl32.Vec3{x, 0.1, 1}, Direction: mgl32.Vec3{0, 0, -1}})
	return ok
}

// Each pixel covers a whole image, and so shows its smallest level.
func TestAnUpdatedImageShowsEverywhere(t *testing.T) {
	reading, err := decalfx.ParseEffect("map", `fn surface(in: DecalFragment, before: DecalSurface) -> DecalSurface {
		var after = before;
		after.color = decal_texture(2, decal_mesh().uv).rgb;
		return after;
	}`)
	require.NoError(t, err)
	e, img, sheet := quiet(1), squareImage(16, red), squareImage(20, blue)
	buffer, ofEffect := sheet.SubImage(image.Rect(2, 3, 18, 19)).(*image.NRGBA), decalfx.NewImage(img)
	e.Place(Still{Model: e.Add(mapped(img, asset.Opaque))})
	e.Place(Still{Model: e.Add(mapped(img, asset.Mask)), Transform: asset.At(1, 0, 0)})
	e.Place(Still{Model: e.Add(hooked(blue, decalfx.Listener{Effect: reading, Textures: [4]*decalfx.Image{2: ofEffect}})), Transform: asset.At(2, 0, 0)})
	var solid []bool
	h := start(t, e, 5, 1, func(tick *Tick) error {
		switch tick.Index {
		case 1:
			require.NoError(t, e.UpdateImage(img, fillImage(buffer, green, 255)))
			require.NoError(t, e.UpdateEffectImage(ofEffect, decalfx.NewImage(buffer)))
		case 2:
			e.Place(Still{Model: e.Add(mapped(img, asset.Blend)), Transform: asset.At(4, 0, 0)})
		case 3:
			require.NoError(t, e.UpdateImage(img, fillImage(buffer, blue, 0)))
		}
		fillImage(buffer, red, 255)
		solid = append(solid, hitAt(tick, 1))
		tick.View(strip(5))
		tick.Image(Image{Image: img, Position: mgl32.Vec2{3, 0}, Size: mgl32.Vec2{1, 1}})
		return nil
	})
	for i, want := range [][]mgl32.Vec3{{red, red, red, red, {}}, {green, green, green, green, {}}, {green, green, green, green, green}} {
		assert.Equal(t, want, seen(t, h, 0, 1, 2, 3, 4), "tick %d", i)
		require.NoError(t, h.Advance(time.Second))
	}
	assert.Equal(t, []mgl32.Vec3{{}, {}, {}}, seen(t, h, 1, 3, 4))
	assert.Equal(t, []bool{true, true, true, false}, solid)
}

func TestAnUpdatedMeshIsDrawnAndHitWhereItIs(t *testing.T) {
	e, mesh := quiet(1), quadsAt(0)
	model := e.Add(asset.NewModel(mesh, glowing(red).Nodes[0].Parts[0].Material))
	e.Place(Still{Model: model})
	e.Place(Still{Model: e.Add(glowing(green)), Transform: asset.At(8, 0, 0)}) // its vertices come next
	steps := [][]float32{{0}, {2}, {1, 3, -50}, {}, {-50}, {3}}
	var hits []bool
	h := start(t, e, 9, 1, func(tick *Tick) error {
		tick.View(strip(9))
		tick.Draw(Draw{ID: 1, Model: model, Transform: asset.At(4, 0, 0)})
		if hitAt(tick, 0); tick.Index > 0 {
			buffer := quadsAt(steps[tick.Index]...)
			require.NoError(t, e.UpdateMesh(mesh, buffer))
			clear(buffer.Positions)
		}
		hits = hits[:0]
		for x := range 9 {
			hits = append(hits, hitAt(tick, float32(x)))
		}
		return nil
	})
	for i, xs := range steps {
		require.NoError(t, h.Advance(time.Duration(min(i, 1))*time.Second))
		want := []mgl32.Vec3{8: green}
		for _, x := range xs {
			if x >= 0 {
				want[int(x)], want[int(x)+4] = red, red
			}
		}
		assert.Equal(t, want, seen(t, h, 0, 1, 2, 3, 4, 5, 6, 7, 8), "at %v", xs)
		for x := range want {
			assert.Equal(t, want[x] != mgl32.Vec3{}, hits[x], "a ray at %d, with quads at %v", x, xs)
		}
	}
}

func TestUpdatesThatCannotApplySayWhy(t *testing.T) {
	e, img, mesh := quiet(1), squareImage(2, red), quadsAt(0)
	torn, lines, skinned := quadsAt(0), quadsAt(0), quadsAt(0)
	torn.Indices[0], lines.Topology, skinned.Influences = 9, asset.Lines, make([]asset.Influence, 4)
	further := cloneMesh(skinned)
	further.Influences[0].Joint = 1
	for want, err := range map[string]error{
		"are nil": e.UpdateImage(nil, img), "a buffer of their own": e.UpdateImage(img, img), "it is 2x2, and the new pixels are 3x3": e.UpdateImage(img, squareImage(3, red)),
		"too few": e.UpdateImage(img, &image.NRGBA{Rect: img.Rect, Stride: 8}), "is nil": e.UpdateEffectImage(nil, nil),
		"buffers of their own": e.UpdateMesh(mesh, mesh), "index 9": e.UpdateMesh(mesh, torn), "another Topology": e.UpdateMesh(mesh, lines),
		"have Normals": e.UpdateMesh(mesh, asset.Quad()), "it has Normals": e.UpdateMesh(asset.Quad(), mesh), "joint 1": e.UpdateMesh(skinned, further),
	} {
		assert.ErrorContains(t, err, want)
	}
}

func liveHeap() int {
	var memory runtime.MemStats
	for range 3 {
		runtime.GC()
	}
	runtime.ReadMemStats(&memory)
	return int(memory.HeapAlloc)
}

// updating is a game that updates an image, a mesh and a tint in every tick, in a lit scene.
func updating(tb testing.TB, e *Engine, side int, gi *GI) Game {
	img, buffer, mesh := squareImage(side, red), squareImage(side, green), quadsAt(0)
	material := asset.NewMaterial(mgl32.Vec3{1, 1, 1}, 0.5)
	material.BaseColorMap.Image = img
	model, xs := e.Add(asset.NewModel(mesh, material)), make([]float32, 200)
	for i := range xs {
		xs[i] = float32(i)
	}
	e.Place(Still{Model: model, Transform: asset.At(0, 0, -3)})
	return func(t *Tick) error {
		buffer.Pix[0], t.GI = uint8(t.Index), *gi
		require.NoError(tb, e.UpdateImage(img, buffer))
		require.NoError(tb, e.UpdateMesh(mesh, quadsAt(xs[:100+t.Index*37%100]...)))
		hitAt(t, 0)
		t.View(View{AA: AAOff, Skip: PassPost})
		t.Draw(Draw{ID: 1, Model: model, Transform: asset.At(0, 1, -4), Tint: mgl32.Vec4{1 / float32(1+t.Index), 1, 1, 1}})
		t.Image(Image{Image: img})
		return nil
	}
}

func TestUpdatesDoNotPileUp(t *testing.T) {
	const side, updates = 128, 100
	e, gi := hurried(60), GIOff
	h := start(t, e, 4, 4, updating(t, e, side, &gi))
	playFrames(t, h, updates, time.Second/60)
	heap, memory := liveHeap(), h.Memory()
	playFrames(t, h, updates, time.Second/60)
	assert.Equal(t, memory, h.Memory())
	require.NoError(t, h.Advance(updates*time.Second/60), "with no frame")
	assert.Less(t, liveHeap()-heap, 10*4*side*side)
}

// Run it with -benchtime 3000x.
func BenchmarkUpdates(b *testing.B) {
	for name, gis := range map[string][2]GI{"direct": {GIOff, GIOff}, "traced": {GITraced, GITraced}, "no longer traced": {GITraced, GIOff}} {
		b.Run(name, func(b *testing.B) {
			e, gi := New(Config{Warn: func(string) {}, ProbeCount: 8}), gis[0]
			h, err := e.Headless(4, 4, updating(b, e, 256, &gi))
			require.NoError(b, err)
			defer h.Release()
			playFrames(b, h, 200, time.Second/60)
			gi = gis[1]
			playFrames(b, h, 50, time.Second/60)
			heap, process := liveHeap(), resident(b)
			for b.Loop() {
				playFrames(b, h, 1, time.Second/60)
			}
			b.ReportMetric(float64(liveHeap()-heap)/1e6, "MB-more-heap")
			b.ReportMetric(float64(resident(b)-process)/1e6, "MB-more-resident")
		})
	}
}
