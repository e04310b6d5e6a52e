package scenefile

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/internal/format/script"
)

func TestEffectsHaveTexturesAndNeedNoProjector(t *testing.T) {
	text := string(sampleFile(t, "hooks.toml"))
	scene, warnings, err := loadText(samples(t), text)
	require.NoError(t, err)
	assert.Empty(t, warnings)
	ball := scene.Things[slices.IndexFunc(scene.Things, func(thing *script.Thing) bool { return thing.Tint[0] == 1 })]
	assert.Equal(t, [2]mgl32.Vec4{{1, 0.5, 0, 0.5}, {1, 2, 3, 4}}, [2]mgl32.Vec4{ball.Tint, ball.Values})
	effect := ball.Model.Nodes[0].Parts[0].Material.Effects[0]
	assert.True(t, effect.Everywhere)
	assert.Same(t, scene.PostEffects[0].Textures[0], effect.Textures[0])
	assert.NotNil(t, effect.Textures[1])
	assert.Nil(t, effect.Textures[2])

	_, _, err = loadText(samples(t), strings.Replace(text, `textures = [`, `textures = ["a.png", "b.png", "c.png", `, 1))
	assert.ErrorContains(t, err, "more than the limit of 4 textures")
	_, _, err = loadText(samples(t), strings.Replace(text, `everywhere = true,`, `everywhere = true, layer = "walls",`, 1))
	assert.ErrorContains(t, err, "needs no projector")
}
