package exports

import (
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// promises returns the comments of a library's shader functions, which give all of its WGSL that a host may use.
func (l library) promises(t *testing.T) (text string) {
	docs := documentation(t, filepath.Join(root, l.folder))
	funcs := docs.Funcs
	for _, typ := range docs.Types {
		if funcs = slices.Concat(funcs, typ.Funcs, typ.Methods); typ.Name == "Options" {
			text += fieldDocs(typ)
		}
	}
	for _, f := range funcs {
		if strings.HasSuffix(f.Name, "Shader") {
			text += f.Doc
		}
	}
	return text
}

func (l library) promised(t *testing.T) []string { return l.names().FindAllString(l.promises(t), -1) }

func fieldDocs(typ *doc.Type) (text string) {
	ast.Inspect(typ.Decl, func(node ast.Node) bool {
		if field, ok := node.(*ast.Field); ok {
			text += field.Doc.Text()
		}
		return true
	})
	return text
}

var hostPath = regexp.MustCompile(`^(app|examples|\w+/example)/`)

// hostShaders returns the WGSL of the engine and the examples by its path. That of a Go file is all its strings.
func hostShaders(t *testing.T) map[string]string {
	files := shaderFiles(t)
	maps.DeleteFunc(files, func(path, _ string) bool { return !hostPath.MatchString(path) })
	require.NoError(t, fs.WalkDir(os.DirFS(filepath.Join(root, "app/internal/render")), ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		path = "app/internal/render/" + path
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(root, path), nil, parser.SkipObjectResolution)
		ast.Inspect(file, func(node ast.Node) bool {
			if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
				files[path] += must(strconv.Unquote(literal.Value)) + "\n"
			}
			return true
		})
		return err
	}))
	return files
}

// So each library can be of any version, whatever the engine's is.
func TestHostsUseOnlyPromisedWGSL(t *testing.T) {
	files := hostShaders(t)
	for _, l := range libraries(t) {
		promised, names := l.promised(t), l.names()
		private := slices.DeleteFunc(l.declared(), func(name string) bool { return slices.Contains(promised, name) })
		for path, text := range files {
			for _, name := range slices.Compact(slices.Sorted(slices.Values(names.FindAllString(text, -1)))) {
				assert.False(t, slices.Contains(private, name), "%s uses %s", path, name)
			}
		}
	}
}
