package editor

import (
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/edit/tomledit"
	"github.com/sconce3d/sconce/app/internal/format/schema"
)

const samples = "../../format/scenefile/testdata/version1"

var closedAtFirst = regexp.MustCompile(` (Motion|Glass|Coats|Maps|More)$|keyframes\.\d+$|emitter\.\d+\.(turbulence|collision|billboard|billboard\.flipbook)$`)

// unfold opens each section of the inspector that begins closed, and is not among those opened.
func (r *rig) unfold(opened map[string]bool) {
	for again := true; again; {
		again = false
		for _, id := range slices.Sorted(maps.Keys(r.drawn)) {
			if closedAtFirst.MatchString(id) && !strings.Contains(id, "##") && !opened[id] {
				opened[id], again, r.Input.Cursor = true, true, r.find(id).At(0.1, 0.5)
				r.Input.Press(engine.MouseLeft)
				r.Input.Release(engine.MouseLeft)
				r.ticks(2)
			}
		}
	}
}

// The samples use every key that the loader takes, which a test of the loader proves.
func TestTheInspectorHasEveryKeyThatTheLoaderReads(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS(samples)))
	names, _ := fs.Glob(os.DirFS(dir), "*.toml")
	require.NotEmpty(t, names)
	r, opened := newRig(t, dir, "scene.toml"), map[string]bool{}
	r.Input.Size.Y = 8000
	for _, name := range names {
		r.Doc.Replace(r.Scene, []byte(r.saved(name)))
		for _, entry := range r.Entries() {
			r.Select(entry.Ref)
			r.ticks(2)
			r.requireSound()
			r.unfold(opened)
			_, root := r.Described()
			r.Scene.Find(entry.Path()...).Walk(func(n *tomledit.Node) {
				at := n.Path()[len(entry.Path()):]
				if !slices.Contains(at, "extras") && n.Key != "" {
					assert.NotNil(t, root.Find(at...), "%s: %s is not described", name, n.Path())
				}
			})
			ids := "\n" + strings.Join(slices.Collect(maps.Keys(r.drawn)), "\n")
			var check func(at tomledit.Path, field *schema.Field)
			check = func(at tomledit.Path, field *schema.Field) {
				for _, inner := range field.Fields {
					key := at.To(inner.Key)
					if _, item := strconv.Atoi(inner.Key); inner.Refusal == "" && item != nil && (len(key) != 3 || inner.Key != "name") {
						assert.NotEqual(t, schema.Unknown, inner.Kind, "%s: %s has no kind", name, key)
						assert.True(t, strings.Contains(ids, "scene.toml:"+key.String()) || inner.Kind == schema.Table && inner.Fields == nil, "%s: %s has no widget", name, key)
					}
					check(key, inner)
				}
			}
			check(entry.Path(), root)
		}
	}
}
