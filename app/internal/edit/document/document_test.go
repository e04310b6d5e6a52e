package document

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/internal/edit/tomledit"
)

const first = "version = 1 # mine\r\nsize = 1.0\r\n"

type rig struct {
	*Document
	*testing.T
	dir  string
	file *File
}

func open(t *testing.T, dir string) *rig {
	r := &rig{Document: New(Folder(dir), "a.toml"), T: t, dir: dir}
	var err error
	r.file, err = r.Open("a.toml", "")
	require.NoError(t, err)
	return r
}

func newRig(t *testing.T) *rig {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(dir+"/a.toml", []byte(first), 0o666))
	return open(t, dir)
}

func (r *rig) set(value tomledit.Value) {
	require.NoError(r, r.Edit(r.file, func(t *tomledit.Text) error { return t.Set(tomledit.Path{"size"}, value) }))
	r.Seal()
}

func (r *rig) write(text string) {
	require.NoError(r, os.WriteFile(r.dir+"/a.toml", []byte(text), 0o666))
}

func (r *rig) disk() string {
	text, err := os.ReadFile(r.dir + "/a.toml")
	require.NoError(r, err)
	return string(text)
}

func TestSavingWritesOnlyWhatWasEdited(t *testing.T) {
	r := newRig(t)
	before, _ := os.Stat(r.dir + "/a.toml")
	require.NoError(t, r.Save())
	after, _ := os.Stat(r.dir + "/a.toml")
	assert.True(t, os.SameFile(before, after), "it was not written")
	r.set("2")
	require.NoError(t, r.Save())
	assert.Equal(t, strings.Replace(first, "1.0", "2", 1), r.disk())
	assert.Empty(t, r.Unsaved())
	r.Undo()
	assert.Len(t, r.Unsaved(), 1)
}

func TestAChangeOnTheDiskIsReloadedOrAskedAbout(t *testing.T) {
	r := newRig(t)
	r.write("size = 30")
	assert.Len(t, r.Look(), 1)
	assert.Equal(t, "size = 30", string(r.file.Bytes()))
	assert.Empty(t, r.Unsaved())

	r.set("4")
	r.write("size = 500")
	assert.ErrorIs(t, r.Save(), errConflict)
	assert.Equal(t, "size = 500", r.disk())
	r.Resolve(r.Conflict(), true)
	assert.Equal(t, "size = 500", string(r.file.Bytes()))
	r.Undo()
	assert.Equal(t, "size = 4", string(r.file.Bytes()))

	r.write("size = 6000")
	assert.Empty(t, r.Look())
	r.Resolve(r.Conflict(), false)
	require.NoError(t, r.Save())
	assert.Equal(t, "size = 4", r.disk())

	require.NoError(t, os.Remove(r.dir+"/a.toml"))
	assert.Empty(t, r.Look())
	assert.Len(t, r.Unsaved(), 1, "ours is the only copy")
	r.write("size = 70000")
	assert.Len(t, r.Look(), 1, "it was only being replaced")
}

func TestEditsAreOfferedBackAfterACrash(t *testing.T) {
	crashed := newRig(t)
	crashed.set("2")
	other, err := crashed.Open("graph.toml", "")
	require.NoError(t, err)
	crashed.Replace(other, []byte("version = 1"))
	require.NoError(t, crashed.Backup())
	require.NoError(t, crashed.journal.wait())

	unanswered := open(t, crashed.dir)
	require.Len(t, unanswered.Recoverable(), 2)
	require.NoError(t, unanswered.Discard())

	r := open(t, crashed.dir)
	assert.Equal(t, []string{"a.toml", "graph.toml"}, r.Recoverable())
	require.NoError(t, r.Recover(true))
	assert.Equal(t, crashed.file.Bytes(), r.file.Bytes())
	assert.Equal(t, first, r.disk())
	require.NoError(t, r.Save())
	left, _ := filepath.Glob(r.dir + "/*")
	assert.Equal(t, []string{filepath.Join(r.dir, "a.toml"), filepath.Join(r.dir, "graph.toml")}, left)
}

// The sample never changes: edits that were left unsaved before an upgrade must still come back.
func TestAJournalOfVersion1IsRestored(t *testing.T) {
	r := newRig(t)
	sample, err := os.ReadFile("testdata/version1.unsaved")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(r.dir+"/.a.toml.unsaved", sample, 0o666))
	assert.Equal(t, []string{"a.toml", "effects/glow.toml"}, r.Recoverable())
	require.NoError(t, r.Recover(true))
	assert.Equal(t, "version = 1 # mine\r\nsize = 2\r\n", string(r.file.Bytes()))
	glow, err := r.Open("effects/glow.toml", "")
	require.NoError(t, err)
	assert.Equal(t, "version = 1 # café <3", string(glow.Bytes()))
}

func TestAFailedSaveKeepsTheEdits(t *testing.T) {
	r := newRig(t)
	f, err := r.Open("nowhere/b.toml", "")
	require.NoError(t, err)
	r.Replace(f, []byte("a = 1"))
	r.set("2")
	assert.ErrorContains(t, r.Save(), "cannot write")
	assert.Len(t, r.Unsaved(), 2)
	assert.Equal(t, first, r.disk())
}

func TestRelative(t *testing.T) {
	assert.Equal(t, []string{"b/c", "../x/c", "../../c", "a/c"}, []string{Relative("a/s", "a/b/c"), Relative("a/b/s", "a/x/c"), Relative("a/b/s", "c"), Relative("s", "a/c")})
}

func TestRestoredEditsDoNotSilentlyReplaceLaterOnes(t *testing.T) {
	crashed := newRig(t)
	crashed.set("2")
	require.NoError(t, crashed.Flush())
	crashed.write("size = 30")
	require.NoError(t, os.Chtimes(crashed.dir+"/a.toml", time.Time{}, time.Now().Add(time.Minute)))
	r := open(t, crashed.dir)
	require.Len(t, r.Recoverable(), 1)
	require.NoError(t, r.Recover(true))
	assert.ErrorIs(t, r.Save(), errConflict)
}
