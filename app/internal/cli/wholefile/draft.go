package wholefile

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"sync"
)

var (
	draftsLock sync.Mutex
	drafts     = map[*os.File]bool{}
)

// withDraft lends use a new file in a folder, and removes it afterwards unless it has been renamed.
func withDraft(folder string, use func(*os.File) error) error {
	draft, err := newDraft(folder)
	if err != nil {
		return err
	}
	defer func() {
		draftsLock.Lock()
		defer draftsLock.Unlock()
		discard(draft)
	}()
	return use(draft)
}

func newDraft(folder string) (*os.File, error) {
	draftsLock.Lock()
	defer draftsLock.Unlock()
	// Not os.CreateTemp, whose files only their owner can read.
	draft, err := os.OpenFile(filepath.Join(folder, ".sconce-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		drafts[draft] = true
	}
	return draft, err
}

func discard(draft *os.File) {
	draft.Close()
	os.Remove(draft.Name())
	delete(drafts, draft)
}

// Exit ends the process at once, from any goroutine, and leaves no half-written file behind.
func Exit(status int) {
	draftsLock.Lock()
	for draft := range drafts {
		discard(draft)
	}
	os.Exit(status)
}
