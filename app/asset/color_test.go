package asset

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParseColor(t *testing.T) {
	linear, err := ParseColor("#Ff800a")
	require.NoError(t, err)
	assert.InDeltaSlice(t, []float32{1, 0.21586, 10.0 / 255 / 12.92}, linear[:], 1e-5)
	for _, text := range []string{"", "ff800a", "#fff", "#ff800a00", "#+f800a", "#ff_80a", "#gg0000"} {
		_, err := ParseColor(text)
		assert.ErrorContains(t, err, "#rrggbb", text)
	}
}
