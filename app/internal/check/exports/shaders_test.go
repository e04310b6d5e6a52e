package exports

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var wgslComment = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/`)

// shaderFiles returns the project's WGSL without its comments, by each file's path from the root.
func shaderFiles(t *testing.T) map[string]string {
	files := sourceFiles(t, ".wgsl")
	for path, text := range files {
		files[path] = wgslComment.ReplaceAllStringFunc(text, func(comment string) string {
			return " " + strings.Repeat("\n", strings.Count(comment, "\n"))
		})
	}
	return files
}

// sourceFiles returns the text of the project's files that have an extension, by path from the root.
func sourceFiles(t *testing.T, extension string) map[string]string {
	files := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (path == "out" || entry.Name() == ".git" || entry.Name() == "node_modules") {
			return fs.SkipDir
		}
		if err != nil || filepath.Ext(path) != extension {
			return err
		}
		text, err := os.ReadFile(filepath.Join(root, path))
		files[path] = string(text)
		return err
	}))
	require.NotEmpty(t, files)
	return files
}
