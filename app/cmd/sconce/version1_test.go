package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestProbesOfVersion1StillMatchTheirScene(t *testing.T) {
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, os.DirFS("../../internal/format/scenefile/testdata/version1")))
	t.Chdir(folder)
	scene := string(readFile(t, "baked.toml"))
	warnings := func(text string) string {
		write(t, "a.toml", text)
		status, _, warnings := sconce(t.Context(), "render a.toml -o a.pfm --size 8x8 --disable post,shadows")
		require.Equal(t, exitDone, status, warnings)
		return warnings
	}
	assert.NotContains(t, warnings(scene), "nook.probes")
	assert.Contains(t, warnings(strings.Replace(scene, "[0.3, 0.5, -1]", "[-1, 0.5, 0.3]", 1)), "parts/nook.probes: the probes were baked from a different scene")
}

func TestNamesArePrintedWithoutTheirControlCharacters(t *testing.T) {
	t.Chdir(t.TempDir())
	const name = `"a\u001b[2J\u202e\u009b\r\nb"`
	for text, want := range map[string]string{
		"[[camera]]\nname = " + name:                                  "a[2Jb",
		"[[camera]]\n" + name + " = 1":                                "camera.a[2Jb: unknown key",
		"[[group]]\nparent = 'x'\n[[group]]\nname = " + name:          "the names are a[2Jb",
		"[material." + name + "]\ncolor_map = \"gone\\u202egnp.exe\"": "material.a[2Jb.color_map: gonegnp.exe: ",
	} {
		write(t, "a.toml", "version = 1\n"+text)
		_, out, messages := sconce(t.Context(), "info a.toml")
		assert.Contains(t, out+messages, want)
	}
}
