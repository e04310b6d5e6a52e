package wgsl_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/wgsl"
)

func TestJoinKeepsOneCopyOfASharedFile(t *testing.T) {
	shared := wgsl.File("shared.wgsl", "s")
	joined := wgsl.Join(wgsl.Join(shared, wgsl.File("a.wgsl", "a")), wgsl.Join(shared, wgsl.File("b.wgsl", "b\n")))
	assert.Equal(t, "s\na\nb\n", joined.String())
}

func TestExplainLeavesOtherErrorsAlone(t *testing.T) {
	source := wgsl.File("a.wgsl", "a")
	for _, err := range []error{nil, errors.New("out of memory"), errors.New("┌─ wgsl:9:1")} {
		assert.Equal(t, err, source.Explain(err))
	}
}

// FuzzCompose checks that a report about any line of the whole leads to the same line of its own file.
func FuzzCompose(f *testing.F) {
	f.Add("\ufeffconst a = 1;\r\n\r\nb", "// \x1b[2J\u202e\n", uint8(3), "error: no b")
	f.Add("", "", uint8(1), "╭\n 1 │ a\n │ ^")
	f.Fuzz(func(t *testing.T, first, second string, pick uint8, report string) {
		files := map[string]wgsl.Source{"a": wgsl.File("a", first), "b": wgsl.File("b", second)}
		whole := wgsl.Join(files["a"], files["b"], files["a"])
		require.Equal(t, files["a"].String()+files["b"].String(), whole.String())
		lines := slices.Collect(strings.Lines(whole.String()))
		line := int(pick) % len(lines)

		var fault *wgsl.Error
		require.ErrorAs(t, whole.Explain(fmt.Errorf("┌─ wgsl:%d:1", line+1)), &fault)
		require.Equal(t, strings.TrimSpace(lines[line]), fault.Text)
		require.Equal(t, lines[line], slices.Collect(strings.Lines(files[fault.File].String()))[fault.Line-1])
		require.NotRegexp(t, `[\x00-\x08\x0b-\x1f\x{202e}]`, fault.Error())
		require.Error(t, whole.Explain(fmt.Errorf("┌─ wgsl:%d:1\n%s", line+1, report)))
	})
}
