package scenefile

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/format/schema"
	"github.com/sconce3d/sconce/gpu/tomlfile"
)

// document is a TOML text that is being read. It keeps the first fault, so that the code that reads
// a table can be a plain list of its keys.
type document struct {
	// described has the fields that an editor has asked for, by the places of their values.
	described map[*tomlfile.Place]*schema.Field
	// from begins the messages of an included file, and says where it was included.
	from string
	// includedAt is the offset, in the outermost file, of the include that led to this one.
	includedAt int
	*firstFault
}

// firstFault is shared by a file and those that it includes.
type firstFault struct {
	fault   error
	faultAt int // an offset in the first file
	// lacking says that the fault is a missing key. Any other replaces it, as it may be that key misspelt.
	lacking bool
}

// parse returns a text's root table.
func parse(text []byte) (*table, error) {
	root, err := tomlfile.Parse(text, limits.SceneKeys)
	if errors.Is(err, tomlfile.ErrTooManyKeys) {
		err = fmt.Errorf("%w; write materials inside their shapes", err)
	}
	if err != nil {
		return nil, err
	}
	return value{Value: root, doc: &document{firstFault: &firstFault{}}}.table(), nil
}

// value is what a key or a list holds. If it is absent, each of the methods that convert it
// returns the default that it is given.
type value struct {
	tomlfile.Value
	doc   *document
	field *schema.Field // nil unless it is being described
}

// where begins a message about the value.
func (v value) where() string { return v.doc.from + v.Where() }

// report keeps an error about the value, unless there has been one before.
func (v value) report(err error) {
	if doc := v.doc; doc.fault == nil || doc.lacking && v.Present() {
		doc.fault, doc.lacking = fmt.Errorf("%s%w", doc.from, err), !v.Present()
		doc.faultAt = cmp.Or(doc.includedAt, v.Place.Offset)
	}
}

func (v value) fail(format string, args ...any) { v.report(v.Errorf(format, args...)) }

// lack reports a fault that a missing key would cause, and so a misspelt one too.
func (v value) lack(why string) {
	v.Data = nil
	v.fail("%s", why)
}

// wrong reports that the value, if there is one, is not what it must be.
func (v value) wrong(want string) {
	if v.Present() {
		v.report(v.IsNot(want))
	}
}

// refuse reports a key that has no meaning where it stands.
func (v value) refuse(why string) {
	v.noting(func(f *schema.Field) { f.Refusal = why }).forbid(why)
}

// forbid is like refuse, for a key that an editor goes on offering.
func (v value) forbid(why string) {
	if v.Present() {
		v.fail("%s", why)
	}
}
