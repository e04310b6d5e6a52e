package exports

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

var encoderCommand = regexp.MustCompile(`(\S+)\.(?:Try)?(?:Copy(?:Buffer|Texture)To(?:Buffer|Texture)|ClearBuffer|Begin(?:Render|Compute)Pass|ResolveQuerySet)\(`)

// A command that is recorded while a shared pass is open spoils its whole frame, and some are recorded only as a buffer grows.
func TestEveryCommandIsRecordedOutsideAnySharedPass(t *testing.T) {
	found := 0
	for path, text := range sourceFiles(t, ".go") {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		for _, call := range encoderCommand.FindAllStringSubmatch(text, -1) {
			assert.Contains(t, call[1], "Outside(", "%s: %s", path, call[0])
			found++
		}
	}
	assert.NotZero(t, found)
}
