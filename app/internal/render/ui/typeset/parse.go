package typeset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// Parse reads the face of a TTF, OTF or collection that has a full name, or with "" the first.
func Parse(file []byte, name string) (*Font, error) {
	parsed, err := parseFace(file, name)
	if err != nil {
		return nil, err
	}
	return newFont(parsed, Regular().faces[0]), nil
}

func parseFace(file []byte, name string) (parsed *face, err error) {
	if err := checkDirectories(file); err != nil {
		return nil, err
	}
	if !survives(func() { parsed, err = loadFace(file, name) }) {
		return nil, errors.New("the font is damaged")
	}
	return parsed, err
}

// survives calls the library, which trusts some of the numbers in a font, and panics if they are wrong.
func survives(call func()) (ok bool) {
	defer func() { ok = recover() == nil }()
	call()
	return
}

func loadFace(file []byte, name string) (*face, error) {
	loaders, err := opentype.NewLoaders(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("the font is damaged: %w", err)
	}
	index := 0
	if name != "" {
		var names []string
		for _, loader := range loaders {
			names = append(names, fullName(loader))
		}
		if index = slices.Index(names, name); index < 0 {
			return nil, fmt.Errorf("there is no face named %q, only %q", name, names)
		}
	}
	loader := loaders[index]
	has := func(table string) bool { return loader.HasTable(opentype.MustNewTag(table)) }
	if !slices.ContainsFunc([]string{"glyf", "CFF ", "CFF2"}, has) {
		return nil, errors.New("the font has no outlines, and bitmaps are not drawn")
	}
	parsed, err := font.NewFont(loader)
	if err != nil {
		return nil, fmt.Errorf("the font is damaged: %w", err)
	}
	return newFace(parsed)
}

func fullName(loader *opentype.Loader) string {
	const fullNameID = 4
	table, _ := loader.RawTable(opentype.MustNewTag("name"))
	names, _, _ := tables.ParseName(table) // a face with none has the name ""
	return names.Name(fullNameID)
}

var errCutShort = errors.New("the font is damaged or cut short: a table lies past the end of the file")

// checkDirectories refuses tables that are not in the file. The library would allocate them, and then do without.
func checkDirectories(file []byte) error {
	if !bytes.HasPrefix(file, []byte("ttcf")) {
		return checkDirectory(file, 0)
	}
	const countAt, offsetsAt = 8, 12
	if len(file) < offsetsAt || offsetsAt+4*uint32At(file, countAt) > int64(len(file)) {
		return errCutShort
	}
	for i := range uint32At(file, countAt) {
		if err := checkDirectory(file, uint32At(file, offsetsAt+4*i)); err != nil {
			return err
		}
	}
	return nil
}

func checkDirectory(file []byte, at int64) error {
	const headerSize, recordSize = 12, 16
	size := int64(len(file))
	if at+headerSize > size || !slices.Contains([]string{"\x00\x01\x00\x00", "true", "OTTO"}, string(file[at:at+4])) {
		return errors.New("not a TTF, an OTF or a collection of them")
	}
	for i := range int64(binary.BigEndian.Uint16(file[at+4:])) {
		record := at + headerSize + i*recordSize
		if record+recordSize > size || uint32At(file, record+8)+uint32At(file, record+12) > size {
			return errCutShort
		}
	}
	return nil
}

func uint32At(file []byte, at int64) int64 { return int64(binary.BigEndian.Uint32(file[at:])) }
