package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestVariantsAreListedAndChosen(t *testing.T) {
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, os.DirFS("../../internal/format/scenefile/testdata/version1")))
	t.Chdir(folder)
	assert.Regexp(t, `(?s)materials +3\n.*variant +stop\nvariant +go\n`, succeed(t, "info variant.toml"))
	picture := func(arguments string) []byte {
		succeed(t, "render -o a.pfm --size 2x2 --gi off --disable post,shadows "+arguments)
		return readFile(t, "a.pfm")
	}
	own := picture("variant.toml")
	assert.Equal(t, own, picture("parts/sign.gltf --variant stop"))
	assert.NotEqual(t, own, picture("variant.toml --variant go"))
	status, _, messages := sconce(t.Context(), "bake variant.toml -o a.probes --variant wait")
	assert.NotEqual(t, exitDone, status)
	assert.Contains(t, messages, `no variant is named "wait"; the scene has ["stop" "go"]`)
}
