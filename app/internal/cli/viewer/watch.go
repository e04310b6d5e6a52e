package viewer

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settleTime is how long files must be left alone before they are read: a save takes several steps.
const settleTime = 100 * time.Millisecond

const comesOrGoes = fsnotify.Create | fsnotify.Remove | fsnotify.Rename

// watcher waits for files to change. It watches their folders, as many editors save by renaming a
// new file over the old one.
type watcher struct {
	notify *fsnotify.Watcher
	paths  map[string]fsnotify.Op // what counts as a change of the files, and of folders on the way to them
	missed bool                   // a file changed before it was watched
}

// watch replaces the files that are watched, which were read after a time. They need not exist.
func (w *watcher) watch(files []string, read time.Time) {
	before := w.paths
	w.paths = map[string]fsnotify.Op{}
	var folders []string
	for _, file := range files {
		folders = append(folders, w.add(file))
		if linked, err := filepath.EvalSymlinks(file); err == nil {
			folders = append(folders, w.add(linked))
		}
		// A file's time comes from a coarser clock.
		if info, err := os.Stat(file); err == nil && before[file] == 0 && info.ModTime().After(read.Add(-10*time.Millisecond)) {
			w.missed = w.missed || info.ModTime().Before(time.Now())
		}
	}
	for _, folder := range w.notify.WatchList() {
		if !slices.Contains(folders, folder) {
			w.notify.Remove(folder)
		}
	}
}

// add watches the nearest folder above a file that can be watched, and returns it.
func (w *watcher) add(path string) (folder string) {
	w.paths[path] = comesOrGoes | fsnotify.Write
	for folder = filepath.Dir(path); folder != path; path, folder = folder, filepath.Dir(folder) {
		if w.paths[folder] |= comesOrGoes; w.notify.Add(folder) == nil {
			break
		}
	}
	return folder
}

// wait returns true once a file has changed and settled or there is a request, and false when ctx ends.
func (w *watcher) wait(ctx context.Context, requests <-chan struct{}) bool {
	var settled <-chan time.Time
	var events <-chan fsnotify.Event
	var lost <-chan error
	if w.notify != nil {
		events, lost = w.notify.Events, w.notify.Errors
	}
	if w.missed {
		w.missed, settled = false, time.After(settleTime)
	}
	for {
		select {
		case event := <-events:
			if w.paths[filepath.Clean(event.Name)]&event.Op != 0 {
				settled = time.After(settleTime)
			}
		case <-lost:
			settled = time.After(settleTime)
		case <-settled:
			return true
		case <-requests:
			return true
		case <-ctx.Done():
			return false
		}
	}
}
