package viewer

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWatcherSeesEveryWayOfSaving(t *testing.T) {
	t.Chdir(t.TempDir())
	notify, err := fsnotify.NewWatcher()
	require.NoError(t, err)
	defer notify.Close()
	w, must := watcher{notify: notify}, func(err error) { require.NoError(t, err) }
	var files []string
	for _, name := range []string{"scene", "link", "later/deep/part"} {
		file, err := filepath.Abs(name)
		must(err)
		files = append(files, file)
	}
	must(os.Mkdir("elsewhere", 0o777))
	write(t, "elsewhere/real", "")
	must(os.Symlink("elsewhere/real", "link"))
	wakes := func(within time.Duration, change func()) bool {
		w.watch(files, time.Now().Add(-time.Second))
		change()
		ctx, stop := context.WithTimeout(t.Context(), within)
		defer stop()
		return w.wait(ctx, nil)
	}
	for i, change := range []func(){
		func() {}, // the link's file was written while it was being read
		func() { write(t, "scene", "new") },
		func() { write(t, "scene", "in place") },
		func() { write(t, "draft", "renamed"); must(os.Rename("draft", "scene")) },
		func() { must(os.Rename("scene", "scene~")); write(t, "scene", "after a backup") },
		func() { must(os.Remove("scene")) },
		func() { write(t, "elsewhere/real", "through a link") },
		func() { must(os.MkdirAll("later/deep", 0o777)) },
		func() { write(t, "later/deep/part", "in a new folder") },
		func() { must(os.RemoveAll("later")) },
	} {
		require.True(t, wakes(time.Minute, change), "change %d", i)
	}
	for wakes(2*settleTime, func() {}) { // on a busy machine, one change may wake it twice
	}
	assert.False(t, wakes(3*settleTime, func() { write(t, "neighbour", "") }))
}
