package webcheck

import (
	"encoding/base64"
	"math"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A validation error would end the program: reading the picture back reports any before it.
func TestEveryLibraryDrawsAsOnTheDesktop(t *testing.T) {
	file, err := os.ReadFile(scratch + "/desktop.png")
	require.NoError(t, err)
	want := keep(t, "desktop", file)
	file, err = base64.StdEncoding.DecodeString(outcome[string](open(t, "/check/?picture", 64, 64, 1, "")))
	require.NoError(t, err)
	got := keep(t, "browser", file)
	require.Equal(t, want.Bounds(), got.Bounds())
	var difference, sum float64
	for y := range want.Bounds().Dy() {
		for x := range want.Bounds().Dx() {
			for i, level := range channels(want.At(x, y)) {
				difference, sum = difference+math.Abs(level-channels(got.At(x, y))[i]), sum+level
			}
		}
	}
	t.Logf("the pictures differ by %.2f%%", 100*difference/sum)
	assert.Less(t, difference/sum, 0.03)
}

func TestFaultsReachTheCaller(t *testing.T) {
	told := outcome[map[string]string](open(t, "/check/?faults", 64, 64, 1, ""))
	assert.Regexp(t, `^effect: broken.wgsl:2:11: .*missing.*\n\tlet a = missing;$`, told["shader"])
	assert.Regexp(t, `^run: .*group`, told["pipeline"])
	assert.Regexp(t, `unreadable.*CopySrc`, told["copy"])
	assert.Equal(t, "<nil>", told["compressed"])
}
