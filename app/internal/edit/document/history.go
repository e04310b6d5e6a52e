package document

import (
	"bytes"
	"slices"

	"github.com/sconce3d/sconce/app/internal/edit/tomledit"
)

// history is the steps of undo. Edits gather in one step until it is sealed.
type history struct {
	done, undone []step
	before       map[*File][]byte // of the files in the open step
}

type step []change

// change is the part of a text that differs.
type change struct {
	file     *File
	at       int
	was, now []byte
}

// Edit changes a file, as a part of the open step.
func (d *Document) Edit(f *File, edit func(*tomledit.Text) error) error {
	was := f.Bytes()
	err := edit(f.Text)
	if !bytes.Equal(was, f.Bytes()) {
		d.opened(f, was)
		d.changed(f)
	}
	return err
}

// Replace is an edit of the whole text.
func (d *Document) Replace(f *File, text []byte) {
	_ = d.Edit(f, func(t *tomledit.Text) error {
		t.Reset(text)
		return nil
	})
}

func (h *history) opened(f *File, text []byte) {
	if h.before == nil {
		h.before = map[*File][]byte{}
	}
	if _, known := h.before[f]; !known {
		h.before[f] = text
	}
}

// Seal ends the open step, so that the next edit is undone by itself.
func (d *Document) Seal() {
	if s := d.takeStep(); s != nil {
		d.done, d.undone = append(d.done, s), nil
	}
}

// Amend is like Seal, but makes the open step a part of the one before.
func (d *Document) Amend() {
	if last := len(d.done) - 1; last >= 0 {
		d.done[last] = append(d.done[last], d.takeStep()...)
	}
	d.Seal()
}

// Cancel takes the open step back.
func (d *Document) Cancel() { d.play(d.takeStep()) }

func (d *Document) takeStep() (s step) {
	for _, f := range d.files {
		was, edited := d.before[f]
		if now := f.Bytes(); edited && !bytes.Equal(was, now) {
			at := 0
			for at < min(len(was), len(now)) && was[at] == now[at] {
				at++
			}
			for min(len(was), len(now)) > at && was[len(was)-1] == now[len(now)-1] {
				was, now = was[:len(was)-1], now[:len(now)-1]
			}
			s = append(s, change{f, at, bytes.Clone(was[at:]), bytes.Clone(now[at:])})
		}
	}
	clear(d.before)
	return s
}

// play undoes a step, and returns the step that redoes it.
func (d *Document) play(s step) (inverse step) {
	for _, c := range slices.Backward(s) {
		text := c.file.Bytes()
		c.file.Reset(slices.Concat(text[:c.at], c.was, text[c.at+len(c.now):]))
		d.changed(c.file)
		inverse = append(inverse, change{c.file, c.at, c.now, c.was})
	}
	return inverse
}

// Undo takes the last step back, if there is one.
func (d *Document) Undo() { d.travel(&d.done, &d.undone) }

// Redo takes the last Undo back, if nothing has been edited since.
func (d *Document) Redo() { d.travel(&d.undone, &d.done) }

func (d *Document) travel(from, to *[]step) {
	if d.Seal(); len(*from) > 0 {
		last := len(*from) - 1
		*from, *to = (*from)[:last], append(*to, d.play((*from)[last]))
	}
}

// Steps returns how many can be undone, and how many redone.
func (d *Document) Steps() (undo, redo int) { return len(d.done), len(d.undone) }
