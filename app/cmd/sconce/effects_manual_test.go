package main

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/decalfx/effects"
)

const effectsManual = "../../../docs/effects.md"

func TestEachStepOfTheWalkThroughChangesThePicture(t *testing.T) {
	walk := regexp.MustCompile(`(?s)\n## Build one.*?\n## `).Find(readFile(t, effectsManual))
	blocks := regexp.MustCompile("(?s)```(?:toml|wgsl)\r?\n(.*?)```").FindAllSubmatch(walk, -1)
	require.Len(t, blocks, 4)
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("midas.toml", blocks[0][1], 0o666))
	render := func(code []byte, flags string) []byte {
		require.NoError(t, os.WriteFile("midas.wgsl", code, 0o666))
		succeed(t, "render midas.toml -o a.pfm --size 16x9 --gi off --disable "+flags)
		return readFile(t, "a.pfm")
	}
	last := render(blocks[1][1], "shadows,decalfx")
	for step, block := range blocks[1:] {
		picture := render(block[1], "shadows")
		assert.NotEqual(t, last, picture, "step %d", step+1)
		last = picture
	}
}

func TestTheManualShowsEveryEffectWithItsDefaults(t *testing.T) {
	manual := string(readFile(t, effectsManual))
	for _, name := range effects.Names() {
		effect, err := effects.Get(name)
		require.NoError(t, err)
		assert.FileExists(t, "../../../docs/images/effect-"+name+".jpg")
		_, row, _ := strings.Cut(manual, "(images/effect-"+name+".jpg)")
		row, _, _ = strings.Cut(row, "\n")
		for _, param := range effect.Params() {
			numbers := strings.ReplaceAll(strings.Trim(fmt.Sprint(param.Default[:param.Size]), "[]"), " ", ", ")
			assert.Contains(t, row, fmt.Sprintf("`%s = %s`: %s", param.Name, numbers, param.Doc), name)
		}
	}
}
