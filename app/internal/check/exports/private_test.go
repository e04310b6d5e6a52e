package exports

import (
	"go/ast"
	"go/doc"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// promised returns the WGSL names that the comments of a library's shader functions give.
func (l library) promised(t *testing.T) (names []string) {
	docs := documentation(t, filepath.Join(root, l.folder))
	funcs := docs.Funcs
	for _, typ := range docs.Types {
		funcs = slices.Concat(funcs, typ.Funcs, typ.Methods)
	}
	for _, typ := range docs.Types {
		if typ.Name == "Options" {
			names = append(names, l.names().FindAllString(fieldDocs(typ), -1)...)
		}
	}
	for _, f := range funcs {
		if strings.HasSuffix(f.Name, "Shader") {
			names = append(names, l.names().FindAllString(f.Doc, -1)...)
		}
	}
	return names
}

func fieldDocs(typ *doc.Type) (text string) {
	ast.Inspect(typ.Decl, func(node ast.Node) bool {
		if field, ok := node.(*ast.Field); ok {
			text += field.Doc.Text()
		}
		return true
	})
	return text
}

// So each library can be of any version, whatever the engine's is.
func TestHostsUseOnlyPromisedWGSL(t *testing.T) {
	for _, l := range libraries(t) {
		promised := l.promised(t)
		private := slices.DeleteFunc(l.declared(), func(name string) bool { return slices.Contains(promised, name) })
		for _, host := range []string{"app", "examples"} {
			require.NoError(t, filepath.WalkDir(filepath.Join(root, host), func(path string, _ fs.DirEntry, err error) error {
				if err != nil || filepath.Ext(path) != ".wgsl" {
					return err
				}
				text, err := os.ReadFile(path)
				for _, name := range slices.Compact(slices.Sorted(slices.Values(l.names().FindAllString(string(text), -1)))) {
					assert.False(t, slices.Contains(private, name), "%s uses %s", path, name)
				}
				return err
			}))
		}
	}
}
