package editor

import (
	"image"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/decalfx"
)

const walled = "[[projector]]\n[[shape]]\nname = 'wall'\ntype = 'box'\n"

func (r *rig) effect() *decalfx.Effect {
	return r.Instance().Find("wall").Model().Nodes[0].Parts[0].Material.Effects[0].Effect
}

func TestAGraphIsBuiltWithNoCode(t *testing.T) {
	r := sceneRig(t, walled)
	r.click("wall", "Add##scene.toml:shape.0.effects", "New graph")
	r.drag(r.at("decal > value"), r.at("surface < cut"))
	assert.Contains(t, string(r.Graph.Bytes()), `in.cut = "decal.value.x"`)
	assert.True(t, r.effect().Has(decalfx.Discards))

	r.drag(r.at("surface < cut"), r.at("surface < alpha"))
	assert.False(t, r.effect().Has(decalfx.Discards))
	r.drag(r.at("surface < emissive"), r.at("surface < emissive").Add(mgl32.Vec2{-50, 120}))
	r.enter("param")
	r.fill("name", "glow")
	assert.Equal(t, "glow", r.effect().Params()[0].Name)

	r.click("wall")
	r.fill("scene.toml:shape.0.effects.0.params.glow.0", "3")
	r.click("glow")
	r.fill("name", "shine")
	r.requireSound()
	assert.Contains(t, r.text(), "params.shine = 3")

	good := r.effect()
	r.drag(r.at("decal > uv"), r.at("surface < color"))
	assert.Same(t, good, r.effect(), "a broken graph keeps the last good effect")
	assert.Contains(t, r.drawn, "input color: it is given 2 numbers, and takes 3, or 1")
	r.keys(engine.KeyControl, 'Z')

	r.drag(r.find("graph").At(0.001, 0.01), r.find("graph").At(0.999, 0.99))
	r.keys(engine.KeyControl, 'C')
	r.keys(engine.KeyControl, 'V')
	assert.Equal(t, "shine_2", r.Graph.Find("node", "surface_2", "in", "emissive").Text())
	r.keys(engine.KeyDelete)
	r.drag(r.at("shine"), r.at("shine").Add(mgl32.Vec2{0, 40}))
	assert.Same(t, good, r.effect(), "moving a node compiles nothing")
	r.keys(engine.KeyDelete)
	r.requireSound()
	assert.Empty(t, r.effect().Params())
}

func TestCodeKeepsItsLinesInAFileWithCarriageReturns(t *testing.T) {
	text := strings.ReplaceAll("version = 1\n[node.mine]\nkind = 'code'\nsize = 1\ncode = '''\nlet b = 1.0;\nreturn b;'''\n", "\n", "\r\n")
	r := newRig(t, folder(t, "graph.toml", text), "graph.toml")
	r.click("mine", "graph.toml:node.mine.code")
	r.Input.Type(" // one")
	r.keys(engine.KeyControl, 'S')
	assert.Equal(t, strings.Replace(text, "return b;", "return b; // one", 1), r.saved("graph.toml"))
}

func TestEachNodeShowsItsValue(t *testing.T) {
	r := newRig(t, folder(t, "graph.toml", `version = 1
		node.a = { kind = "constant", at = [0, 0], in.value = [1, 0, 0] }
		node.b = { kind = "one_minus", at = [0, 100], in.a = "a" }
		node.c = { kind = "multiply", at = [200, 0], in.a = "b.g", in.b = 0.2159 }`), "graph.toml")
	r.Input.Size, r.lower, r.viewport.Bare = image.Pt(720, 400), 0.85, true
	r.Doc.Replace(r.Scene, []byte("version = 1\nsky.color = [0, 0, 0]\nlook = { aa = 'off', exposure = 0, bloom = 0 }"))
	r.ticks(2)
	r.canvas.Frame()
	r.ticks(1)
	require.NoError(t, r.Render())
	picture, err := r.Picture()
	require.NoError(t, err)
	for name, want := range map[string][]uint8{"a": {255, 0, 0}, "b": {0, 255, 255}, "c": {128, 128, 128}} {
		at := r.at(name + " > value").Add(mgl32.Vec2{-30, 40})
		assert.InDeltaSlice(t, want, picture.Pix[picture.PixOffset(int(at[0]), int(at[1])):][:3], 1, name)
	}
}
