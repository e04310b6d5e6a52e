package scenefile

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/format/schema"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/effects"
)

// role is a place where a shader can be used.
type role struct {
	hooks      decalfx.Trait
	who, needs string
	hook       string // the one that a new graph begins with
}

var (
	onMaterial  = role{decalfx.VertexHook | decalfx.SurfaceHook, "a material", "fn vertex or fn surface", "surface"}
	onPicture   = role{decalfx.PostHook, "a post effect", "fn post", "post"}
	onProjector = role{decalfx.SourceHook, "a projector", "fn source", "source"}
)

// builtIn lists the effects that fit the role.
func (r role) builtIn() string { return listed(slices.Values(r.names())) }

func (r role) names() []string {
	return slices.DeleteFunc(effects.Names(), func(name string) bool {
		effect, err := effects.Get(name)
		return err != nil || !effect.Has(r.hooks)
	})
}

// describe tells an editor that a key names a shader: a built-in one, a WGSL file or a graph.
func (r role) describe(f *schema.Field) {
	f.Kind, f.Choices, f.Extensions = cmp.Or(f.Kind, schema.File), r.names(), []string{".toml", ".wgsl"}
	f.Graph, f.Word = true, r.hook
}

// shader reads a built-in effect's name, or the path of a WGSL file or of a graph. It returns nil if there is none.
func (r *reader) shader(v value, role role) (effect *decalfx.Effect) {
	switch name := v.noting(role.describe).text(); {
	case name == "":
	case strings.EqualFold(path.Ext(name), ".wgsl"):
		effect = r.files.shader(v)
	case strings.EqualFold(path.Ext(name), ".toml"):
		effect = r.files.graph(v)
	default:
		var err error
		if effect, err = effects.Get(name); err != nil {
			v.fail("%.60q is neither a .wgsl file, a graph's .toml file, nor a built-in effect; those for %s are %s", name, role.who, role.builtIn())
		}
	}
	if effect != nil && !effect.Has(role.hooks) {
		v.fail("%.200s has no %s, which %s needs; the built-in effects that do are %s", v.text(), role.needs, role.who, role.builtIn())
	}
	return effect
}

// params reads values for the members of an effect's struct Params. They have a table of their own,
// so that no later key of the format can take one's name.
func params(v value, effect *decalfx.Effect) (values decalfx.Params) {
	if effect == nil {
		v.noting(func(f *schema.Field) { f.Refusal = "params are a shader's" })
		return values
	}
	t := v.table()
	defer t.end()
	for _, param := range effect.Params() {
		given := t.get(param.Name)
		if numbers := given.param(param); given.Present() {
			values = values.With(param.Name, numbers...)
		}
	}
	return values
}

func (v value) param(param decalfx.Param) []float32 {
	kind, within, numbers := schema.Numbers, anyNumber, param.Default
	if param.Size == 3 {
		kind = schema.Color
	}
	if param.Range != [2]float32{} {
		within = span{low: float64(param.Range[0]), high: float64(param.Range[1])}
	}
	v.noting(func(f *schema.Field) { f.Doc, f.Keyable, f.Soft = param.Doc, true, true }).describeNumbers(kind, within, numbers[:param.Size]...)
	switch {
	case param.Size == 1:
		numbers[0] = v.number(anyNumber, 0)
	case param.Size >= 3 && is[string](v) && !v.QuotedNumber():
		numbers = v.color(anyNumber, white).Vec4(1)
	default:
		v.evenly(numbers[:param.Size], anyNumber, "["+strings.Join([]string{"x", "y", "z", "w"}[:param.Size], ", ")+"]")
	}
	return numbers[:param.Size]
}

// listener reads the keys that effects on materials and on the picture share. The motion is that of its parameters, or nil.
func (r *reader) listener(t *table, role role) (decalfx.Listener, script.Motion) {
	effect := r.shader(t.need("shader"), role)
	l := decalfx.Listener{
		Effect: effect, Params: params(t.get("params"), effect),
		Image: r.files.decalImage(t.get("image"), false), Textures: r.textures(t.get("textures")),
	}
	if l.Everywhere = t.get("everywhere").flag(false); l.Everywhere {
		t.get("layer").refuse("an effect that is everywhere needs no projector, and so no layer")
	} else {
		l.Layer = r.layers.listen(t.get("layer"))
	}
	seconds := r.scene.Seconds // an effect takes no thing anywhere
	rest, timeline := r.keyframes(t, script.State{Params: l.Params}, nil, effect)
	if l.Params, r.scene.Seconds = rest.Params, seconds; timeline.Params == nil {
		return l, nil
	}
	return l, timeline
}

// textures reads a list of images' paths, or of tables.
func (r *reader) textures(v value) (images [decalfx.MaxTextures]*decalfx.Image) {
	items := v.file(".png", ".jpg", ".jpeg", ".webp", ".ktx2").starting("%s").list(`a list of images' paths, such as ["noise.png"]`)
	if len(items) > len(images) {
		v.fail("an effect has more than the limit of %d textures", len(images))
		return images
	}
	for i, item := range items {
		if item.expanding("file"); !item.isTable() {
			images[i] = r.files.decalImage(item, false)
			continue
		}
		t := item.table()
		images[i] = r.files.decalImage(t.need("file"), t.get("data").flag(false))
		t.end()
	}
	return images
}

// materialEffects are listeners, each with its motion.
type materialEffects struct {
	listeners []decalfx.Listener
	motions   []script.Motion
}

func (r *reader) materialEffects(v value) (all materialEffects) {
	items := v.starting("{ shader = %s }").noting(onMaterial.describe).list(`a list of tables, such as [{ shader = "NAME" }]`)
	if len(items) > limits.MaterialEffects {
		v.fail(tooManyEffects, limits.MaterialEffects)
		return all
	}
	for _, item := range items {
		if !item.isTable() {
			item.wrong(`a table, such as { shader = "NAME" }`)
		}
		t := item.table()
		l, motion := r.listener(t, onMaterial)
		l.Volume, l.MaxMove = t.get("volume").flag(false), t.get("max_move").number(between(1e-6, 1e6), 1)
		t.end()
		all.listeners, all.motions = append(all.listeners, l), append(all.motions, motion)
	}
	return all
}

const tooManyEffects = "a material has more than the limit of %d effects"

// withEffects returns a copy of a material that also has the effects which a value gave.
func (r *reader) withEffects(m *asset.Material, more materialEffects, from value) *asset.Material {
	changed := new(*m)
	if motions := r.effectMotions[m]; motions != nil {
		r.effectMotions[changed] = motions
	}
	if r.addEffects(changed, more); len(changed.Effects) > limits.MaterialEffects {
		from.fail(tooManyEffects, limits.MaterialEffects)
	}
	return changed
}

func (r *reader) addEffects(m *asset.Material, more materialEffects) {
	if cmp.Or(more.motions...) != nil {
		motions := make([]script.Motion, len(m.Effects))
		copy(motions, r.effectMotions[m])
		r.effectMotions[m] = append(motions, more.motions...)
	}
	m.Effects = slices.Concat(m.Effects, more.listeners)
}

func (r *reader) readPostEffect(t *table) {
	var effect script.PostEffect
	effect.Listener, effect.Move = r.listener(t, onPicture)
	effect.AfterToneMapping = t.get("after_tone_mapping").flag(false)
	effect.ShowThrough = t.get("show_through").flag(false)
	cameras := r.cameras()
	if names := startingFrom(t.get("cameras"), "%s", cameras); names.Present() {
		effect.Cameras = []string{}
		for _, name := range names.list(`a list of cameras' names, such as ["scope"]`) {
			camera, _ := lookUp(name, "camera", cameras)
			effect.Cameras = append(effect.Cameras, camera.Lens.Name)
		}
	}
	if r.scene.PostEffects = append(r.scene.PostEffects, effect); len(r.scene.PostEffects) > limits.PostEffects {
		t.fail("the scene has more than the limit of %d post effects", limits.PostEffects)
	}
}
