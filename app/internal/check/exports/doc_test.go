package exports

import (
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const root = "../../../.."

// documentation returns what go doc shows of a folder, or nil if it has no package to import.
func documentation(t *testing.T, folder string) *doc.Package {
	paths, err := filepath.Glob(filepath.Join(folder, "*.go"))
	require.NoError(t, err)
	set := token.NewFileSet()
	var files []*ast.File
	for _, path := range paths {
		if !strings.HasSuffix(path, "_test.go") {
			file, err := parser.ParseFile(set, path, nil, parser.ParseComments)
			require.NoError(t, err)
			files = append(files, file)
		}
	}
	if len(files) == 0 || files[0].Name.Name == "main" {
		return nil
	}
	p, err := doc.NewFromFiles(set, files, folder)
	require.NoError(t, err)
	return p
}

func undocumented(p *doc.Package) (names []string) {
	need := func(name, comment string) {
		if comment == "" {
			names = append(names, name)
		}
	}
	need("package "+p.Name, p.Doc)
	values, funcs := slices.Concat(p.Consts, p.Vars), p.Funcs
	for _, typ := range p.Types {
		need(typ.Name, typ.Doc)
		values, funcs = slices.Concat(values, typ.Consts, typ.Vars), slices.Concat(funcs, typ.Funcs, typ.Methods)
	}
	for _, f := range funcs {
		need(strings.TrimSpace(f.Recv+" "+f.Name), f.Doc)
	}
	for _, group := range values {
		for _, spec := range group.Decl.Specs {
			value := spec.(*ast.ValueSpec)
			need(value.Names[0].Name, group.Doc+value.Doc.Text()+value.Comment.Text())
		}
	}
	return names
}

func TestEveryExportedNameHasAComment(t *testing.T) {
	packages := 0
	require.NoError(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || path == root {
			return err
		}
		if name := entry.Name(); name[0] == '.' || slices.Contains([]string{"internal", "testdata", "bin", "out", "node_modules"}, name) {
			return fs.SkipDir
		}
		if p := documentation(t, path); p != nil {
			packages++
			assert.Empty(t, undocumented(p), path)
		}
		return nil
	}))
	require.Greater(t, packages, 20)
}
