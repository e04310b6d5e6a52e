package limits

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const docs = "../../../../docs"

// A value in the manual links to its constant, as in [16 MiB](../app/internal/base/limits/scene.go "SceneFileBytes").
var linkedValue = regexp.MustCompile(`\[([\d,]+)(?: ([KMG]iB))?\]\((\S+) "(\w+)"\)`)

// constantsIn evaluates a package's constants, exported or not. It follows no import.
func constantsIn(t *testing.T, folder string) map[string]int64 {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(folder, "*.go"))
	require.NoError(t, err)
	set := token.NewFileSet()
	var files []*ast.File
	for _, path := range paths {
		if !strings.HasSuffix(path, "_test.go") {
			file, err := parser.ParseFile(set, path, nil, parser.SkipObjectResolution)
			require.NoError(t, err)
			files = append(files, file)
		}
	}
	checked, _ := (&types.Config{IgnoreFuncBodies: true, Error: func(error) {}}).Check(folder, set, files, nil)
	values := map[string]int64{}
	for _, name := range checked.Scope().Names() {
		if c, ok := checked.Scope().Lookup(name).(*types.Const); ok && c.Val().Kind() == constant.Int {
			values[name], _ = constant.Int64Val(c.Val())
		}
	}
	return values
}

func TestTheManualGivesEveryLimitItsValue(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join(docs, "limits.md"))
	require.NoError(t, err)
	unlisted := constantsIn(t, ".")
	require.NotEmpty(t, unlisted)
	table, _, _ := strings.Cut(string(manual), "\n## Large files")
	for line := range strings.Lines(table) {
		if !strings.HasPrefix(line, "| ") || strings.HasPrefix(line, "| **") || strings.HasPrefix(line, "| What |") {
			continue
		}
		link := linkedValue.FindStringSubmatch(line)
		require.NotNil(t, link, "no link to a constant: %s", line)
		digits, unit, path, name := link[1], link[2], filepath.Join(docs, link[3]), link[4]
		stated, err := strconv.ParseInt(strings.ReplaceAll(digits, ",", ""), 10, 64)
		require.NoError(t, err)
		source, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.True(t, strings.Contains(string(source), name), "%s is not in %s", name, path)
		assert.Equal(t, constantsIn(t, filepath.Dir(path))[name], stated<<map[string]int{"KiB": 10, "MiB": 20, "GiB": 30}[unit], name)
		if strings.Contains(link[3], "app/internal/base/limits/") {
			delete(unlisted, name)
		}
	}
	assert.Empty(t, unlisted, "these need a row in docs/limits.md")
}
