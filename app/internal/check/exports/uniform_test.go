package exports

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

var (
	uniformType = regexp.MustCompile(`var<uniform>\s*\w+\s*:\s*(?:array<)?(\w+)`)
	firstMember = regexp.MustCompile(`struct\s+(\w+)\s*\{\s*(\w+)\s*:\s*(\w+)`)
)

// beginsUnused finds a struct in the files nearest to a path, and reports whether its first word is named unused.
func beginsUnused(files map[string]string, path, name string) bool {
	for near := path; near != "."; near = filepath.ToSlash(filepath.Dir(near)) {
		for other, text := range files {
			if !strings.HasPrefix(other+"/", near+"/") {
				continue
			}
			for _, match := range firstMember.FindAllStringSubmatch(text, -1) {
				if match[1] == name {
					return match[2] == "unused" || beginsUnused(files, other, match[3])
				}
			}
		}
	}
	return false
}

// A shader that reads a uniform's first word can be compiled again in every frame: see gpu/README.md.
func TestEveryUniformBeginsWithAnUnusedMember(t *testing.T) {
	files, uniforms := shaderFiles(t), 0
	for path, text := range files {
		if strings.Contains(path, "/testdata/") || strings.Contains(path, "/example/") {
			continue // these draw one picture
		}
		assert.NotContains(t, text, ".unused", path)
		for _, match := range uniformType.FindAllStringSubmatch(text, -1) {
			uniforms++
			assert.True(t, beginsUnused(files, path, match[1]), "%s: the uniform's type %s must be a struct whose first member is named unused", path, match[1])
		}
	}
	assert.Positive(t, uniforms)
}
