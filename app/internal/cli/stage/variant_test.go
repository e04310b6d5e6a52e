package stage

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// In sign.gltf, over 2 s, the camera widens from 0.5 to 1.5 radians.
const sign = "../../format/scenefile/testdata/version1/parts/sign.gltf"

func TestAMissingVariantListsTheOthers(t *testing.T) {
	assert.NoError(t, open(t, sign).Check(Options{Variant: "go"}))
	assert.ErrorContains(t, open(t, sign).Check(Options{Variant: "wait"}), `no variant is named "wait"; the scene has ["stop" "go"]`)
	assert.ErrorContains(t, open(t, flag).Check(Options{Variant: "wait"}), "the scene has none")
}

func TestAClipChangesTheLens(t *testing.T) {
	shot, err := open(t, sign).Shot(0.5, Options{}, square)
	require.NoError(t, err)
	assert.Equal(t, "eye", shot.Camera.Name)
	assert.Equal(t, float32(0.75), shot.Camera.FovY)
}
