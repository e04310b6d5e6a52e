package scenefile

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEffectsHaveTexturesAndNeedNoProjector(t *testing.T) {
	text := string(sampleFile(t, "hooks.toml"))
	scene, warnings, err := loadText(samples(t), text)
	require.NoError(t, err)
	assert.Empty(t, warnings)
	effect := scene.Things[0].Model.Nodes[0].Parts[0].Material.Effects[0]
	assert.True(t, effect.Everywhere)
	assert.Same(t, scene.PostEffects[0].Textures[0], effect.Textures[0])
	assert.NotNil(t, effect.Textures[1])
	assert.Nil(t, effect.Textures[2])

	_, _, err = loadText(samples(t), strings.Replace(text, `textures = [`, `textures = ["a.png", "b.png", "c.png", `, 1))
	assert.ErrorContains(t, err, "more than the limit of 4 textures")
	_, _, err = loadText(samples(t), strings.Replace(text, `everywhere = true,`, `everywhere = true, layer = "walls",`, 1))
	assert.ErrorContains(t, err, "needs no projector")
}
