package scenefile

import (
	"path"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/effects"
)

// role is a place where a shader can be used.
type role struct {
	hooks      decalfx.Trait
	who, needs string
}

var (
	onMaterial  = role{decalfx.VertexHook | decalfx.SurfaceHook, "a material", "fn vertex or fn surface"}
	onPicture   = role{decalfx.PostHook, "a post effect", "fn post"}
	onProjector = role{decalfx.SourceHook, "a projector", "fn source"}
)

// builtIn lists the effects that fit the role.
func (r role) builtIn() string {
	return listed(slices.Values(slices.DeleteFunc(effects.Names(), func(name string) bool {
		effect, err := effects.Get(name)
		return err != nil || !effect.Has(r.hooks)
	})))
}

// shader reads a built-in effect's name, or the path of a WGSL file or of a graph. It returns nil if there is none.
func (r *reader) shader(v value, role role) (effect *decalfx.Effect) {
	switch name := v.text(); {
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
		return values
	}
	t := v.table()
	defer t.end()
	for _, param := range effect.Params() {
		given := t.get(param.Name)
		if !given.present() {
			continue
		}
		var numbers mgl32.Vec4
		switch {
		case param.Size == 1:
			numbers[0] = given.number(anyNumber, 0)
		case param.Size >= 3 && is[string](given) && !given.quotedNumber():
			numbers = given.color(anyNumber, white).Vec4(1)
		default:
			given.evenly(numbers[:param.Size], anyNumber, "["+strings.Join([]string{"x", "y", "z", "w"}[:param.Size], ", ")+"]")
		}
		values = values.With(param.Name, numbers[:param.Size]...)
	}
	return values
}

// listener reads the keys that effects on materials and on the picture share.
func (r *reader) listener(t *table, role role) decalfx.Listener {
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
	return l
}

// textures reads a list of images' paths, or of tables.
func (r *reader) textures(v value) (images [decalfx.MaxTextures]*decalfx.Image) {
	items := v.list(`a list of images' paths, such as ["noise.png"]`)
	if len(items) > len(images) {
		v.fail("an effect has more than the limit of %d textures", len(images))
		return images
	}
	for i, item := range items {
		if !item.isTable() {
			images[i] = r.files.decalImage(item, false)
			continue
		}
		t := item.table()
		images[i] = r.files.decalImage(t.need("file"), t.get("data").flag(false))
		t.end()
	}
	return images
}

func (r *reader) materialEffects(v value) (listeners []decalfx.Listener) {
	items := v.list(`a list of tables, such as [{ shader = "NAME" }]`)
	if len(items) > limits.MaterialEffects {
		v.fail(tooManyEffects, limits.MaterialEffects)
		return nil
	}
	for _, item := range items {
		if !item.isTable() {
			item.wrong(`a table, such as { shader = "NAME" }`)
		}
		t := item.table()
		l := r.listener(t, onMaterial)
		l.Volume, l.MaxMove = t.get("volume").flag(false), t.get("max_move").number(between(1e-6, 1e6), 1)
		t.end()
		listeners = append(listeners, l)
	}
	return listeners
}

const tooManyEffects = "a material has more than the limit of %d effects"

// withEffects returns a copy of a material that also has the effects which a value gave.
func withEffects(m *asset.Material, more []decalfx.Listener, from value) *asset.Material {
	changed := *m
	if changed.Effects = slices.Concat(m.Effects, more); len(changed.Effects) > limits.MaterialEffects {
		from.fail(tooManyEffects, limits.MaterialEffects)
	}
	return &changed
}

func (r *reader) readPostEffect(t *table) {
	var effect script.PostEffect
	effect.Listener, effect.AfterToneMapping = r.listener(t, onPicture), t.get("after_tone_mapping").flag(false)
	effect.ShowThrough = t.get("show_through").flag(false)
	if names := t.get("cameras"); names.present() {
		cameras := r.cameras()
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
