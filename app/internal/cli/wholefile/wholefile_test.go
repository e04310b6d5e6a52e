//go:build unix

package wholefile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func text(s string, then error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, s)
		return errors.Join(err, then)
	}
}

// holdsOnly checks that the working folder has the file "out" and some other entries, and no draft.
func holdsOnly(t *testing.T, contents string, others ...string) {
	t.Helper()
	names, err := filepath.Glob("*")
	require.NoError(t, err)
	assert.ElementsMatch(t, append(others, "out"), names)
	got, err := os.ReadFile("out")
	require.NoError(t, err)
	assert.Equal(t, contents, string(got))
}

func TestAFileIsReplacedWholeThroughALinkAndKeepsItsMode(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("out", []byte("old"), 0o600))
	require.NoError(t, os.Symlink("out", "link"))
	require.NoError(t, Check("link", "out"))
	assert.EqualError(t, Write("link", text(strings.Repeat("x", 1<<16), io.ErrShortWrite)), "link: cannot write: short write")
	holdsOnly(t, "old", "link")
	require.NoError(t, Write("link", text("new", nil)))
	holdsOnly(t, "new", "link")
	info, err := os.Stat("out")
	require.NoError(t, err)
	assert.Equal(t, fs.FileMode(0o600), info.Mode())
}

func TestCheckNamesThePathThatCannotBeWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("out", []byte("old"), 0o600))
	for path, cause := range map[string]string{
		"absent/a": "no such file or directory", "out/a": "not a directory", ".": "it is not a regular file",
		strings.Repeat("n", 300): "file name too long",
	} {
		assert.EqualError(t, Check("fine", path), path+": cannot write: "+cause)
	}
	holdsOnly(t, "old")
}

func TestExitRemovesADraft(t *testing.T) {
	const mark = "SCONCE_TEST_CHILD"
	if os.Getenv(mark) != "" {
		t.Fatal(Write("out", func(io.Writer) error { Exit(7); return nil }))
	}
	self, err := os.Executable()
	require.NoError(t, err)
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("out", []byte("old"), 0o600))
	t.Setenv(mark, "1")
	assert.EqualError(t, exec.Command(self, "-test.run="+t.Name()).Run(), "exit status 7")
	holdsOnly(t, "old")
}
