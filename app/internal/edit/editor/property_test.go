package editor

import (
	"maps"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/format/scenefile"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

// fidget does something that a user might, with what is on the screen.
func (r *rig) fidget(random *rand.Rand) {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(r.drawn)), func(name string) bool {
		return strings.HasPrefix(name, "File") || name == "Save" || strings.HasSuffix(name, "splitter")
	})
	somewhere := func() mgl32.Vec2 { return r.at(names[random.IntN(len(names))]) }
	switch action := random.IntN(12); {
	case action < 5:
		r.press(engine.MouseLeft, somewhere())
		r.release(engine.MouseLeft)
	case action < 7:
		r.drag(somewhere(), somewhere())
	case action == 7:
		r.enter([]string{"2", "0.3", "mix", "a \"b\"", "light"}[random.IntN(5)])
	case action == 8:
		r.keys(engine.KeyControl, engine.Key("DZYCVA"[random.IntN(6)]))
	case action == 9 && len(r.Entries()) > 0:
		r.Select(r.Entries()[random.IntN(len(r.Entries()))].Ref)
		r.ticks(2)
	default:
		r.keys([]engine.Key{engine.KeyDelete, 'K', 'W', 'E', 'R', engine.KeyTab, engine.KeyF2, engine.KeyEscape}[random.IntN(8)])
	}
}

// facts returns a scene without its effects' functions, which cannot be compared.
func facts(s *script.Scene) (all []any) {
	for _, thing := range s.Things {
		own := *thing
		own.Model, own.Parent, own.Projector = nil, nil, nil
		if all = append(all, own, thing.At(1.5).Transform); thing.Model != nil {
			node := thing.Model.Nodes[0]
			look := *node.Parts[0].Material
			for _, l := range look.Effects {
				all = append(all, l.Effect.Text(), l.Params, l.Layer)
			}
			look.Effects = nil
			all = append(all, node.Transform, node.Parts[0].Mesh.Positions, look)
		}
	}
	return append(all, len(s.PostEffects), len(s.Views), s.Fog, s.Probes, s.ScreenView)
}

func TestAnyEditsUndoToTheFirstBytesAndSaveAsTheyShow(t *testing.T) {
	const effect = "version = 1\n# mine\n[node]\nd = { kind = 'decal' }\ns = { kind = 'surface', in.cut = 'd.mask' }\n"
	compared := 0
	for seed := range uint64(6) {
		r := sceneRig(t, room+"[[projector]]\n[[shape]]\ntype = 'quad'\neffects = [{ shader = 'g.toml' }]", "g.toml", effect)
		r.Graph = r.OpenFile(r.Scene, "g.toml")
		first, random, file := r.text(), rand.New(rand.NewPCG(seed, 19)), r.Graph
		for i := range 120 {
			r.fidget(random)
			if _, fault := r.Fault(); i%20 == 19 && fault == nil && len(r.Broken(r.ui.Tick)) == 0 {
				require.True(t, r.save())
				r.ticks(2)
				loaded, err := scenefile.Load(os.DirFS(r.dir), "scene.toml", scenefile.Config{Warn: func(string) {}})
				if _, fault = r.Fault(); fault == nil && len(r.Broken(r.ui.Tick)) == 0 {
					require.NoError(t, err)
					require.True(t, reflect.DeepEqual(facts(loaded), facts(r.Content())), "seed %d:\n%s", seed, r.text())
					compared++
				}
			}
		}
		r.Doc.Seal()
		last := r.text()
		steps, _ := r.Doc.Steps()
		require.Positive(t, steps)
		for range steps {
			r.Doc.Undo()
		}
		require.Equal(t, []string{first, effect}, []string{r.text(), string(file.Bytes())}, "seed %d", seed)
		for range steps {
			r.Doc.Redo()
		}
		require.Equal(t, last, r.text(), "seed %d", seed)
	}
	assert.Greater(t, compared, 10)
}
