package particles

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/sconce3d/sconce/gpu/tomlfile"
)

// fileVersion is the newest that can be read. Every file that was valid once stays valid and means
// the same. New keys need no new version; that is for a change of meaning.
const fileVersion = 1

// ReadSystem reads a particle file, which is TOML, and validates the system in it. An error names
// the line and the key.
func ReadSystem(r io.Reader) (*System, error) {
	text, err := io.ReadAll(io.LimitReader(r, MaxFileBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > MaxFileBytes {
		return nil, fmt.Errorf("the file is larger than the limit of %d KiB", MaxFileBytes>>10)
	}
	root, err := tomlfile.Parse(text, maxFileKeys)
	if err != nil {
		return nil, err
	}
	var version int
	if given := root.Get("version"); !given.Present() {
		return nil, errors.New("line 1: a particle file must begin with version = 1")
	} else if err := (wholeValue[int]{&version}).read(given); err != nil {
		return nil, err
	} else if version > fileVersion {
		return nil, given.Errorf("the file is of version %d, and this release reads up to version %d", version, fileVersion)
	} else if version < 1 {
		return nil, given.IsNot("a version, which counts from 1")
	}
	s := &System{}
	keys := append(s.fileKeys(&version), fileKey{"emitter", listOf(&s.Emitters, (*Emitter).fileKeys), required})
	if err := keys.read(root); err != nil {
		return nil, err
	}
	if bad, ok := errors.AsType[*FieldError](s.Validate()); ok {
		return nil, root.Find(pathInFile(bad.Field)...).Errorf("%s", bad.Problem)
	}
	return s, nil
}

// Write writes a valid system as a particle file, leaving out the fields that are zero. Reading it
// gives the same system, but for the rounding of each Rotation to a ten-thousandth of a degree.
func (s *System) Write(w io.Writer) error {
	if err := s.Validate(); err != nil {
		return err
	}
	version := fileVersion
	lines := s.fileKeys(&version).assignments()
	for i := range s.Emitters {
		lines = append(append(lines, "", "[[emitter]]"), s.Emitters[i].fileKeys().assignments()...)
	}
	_, err := io.WriteString(w, strings.Join(lines, "\n")+"\n")
	return err
}

var wordStart = regexp.MustCompile(`([a-z])([A-Z])`)

// sceneWords gives fields the keys that a scene file has for the same ideas.
var sceneWords = strings.NewReplacer(
	"emitters", "emitter", "kind", "type", "offset", "position", "loop", "repeat", "texture", "image",
	"turbulence.scale", "turbulence.size", "turbulence.speed", "turbulence.rate",
)

// pathInFile turns the path of a Go field, such as Emitters[0].Offset, into the keys and indices of a file.
func pathInFile(field string) []string {
	path := sceneWords.Replace(strings.ToLower(wordStart.ReplaceAllString(field, "${1}_$2")))
	return strings.FieldsFunc(path, func(r rune) bool { return strings.ContainsRune(".[]", r) })
}

func (s *System) fileKeys(version *int) fileTable {
	return fileTable{
		{"version", wholeValue[int]{version}, required},
		{"guid", guidValue{&s.GUID}, required},
		{"name", textValue{&s.Name}, optional},
		{"seed", wholeValue[uint32]{&s.Seed}, optional},
	}
}

func (e *Emitter) fileKeys() fileTable {
	return fileTable{
		{"name", textValue{&e.Name}, optional},
		{"rate", plain(&e.Rate), optional},
		{"bursts", listOf(&e.Bursts, (*Burst).fileKeys), optional},
		{"delay", plain(&e.Delay), optional},
		{"duration", plain(&e.Duration), optional},
		{"repeat", repeatValue{&e.Loop}, optional},
		{"shape", fileTable{
			{"type", wordValue[ShapeKind]{&e.Shape.Kind, []string{"point", "sphere", "box", "cone", "ring"}}, optional},
			{"radius", plain(&e.Shape.Radius), optional},
			{"inner_radius", plain(&e.Shape.InnerRadius), optional},
			{"size", sizeValue{vectorValue{&e.Shape.Size}}, optional},
			{"spread", numberValue{&e.Shape.Spread, degree}, optional},
		}, optional},
		{"position", vectorValue{&e.Offset}, optional},
		{"rotation", rotationValue{&e.Rotation}, optional},
		{"local", flagValue{&e.Local}, optional},
		{"lifetime", rangeValue{&e.Lifetime, 1}, notZero},
		{"speed", rangeValue{&e.Speed, 1}, optional},
		{"size", rangeValue{&e.Size, 1}, notZero},
		{"angle", rangeValue{&e.Angle, degree}, optional},
		{"spin", rangeValue{&e.Spin, degree}, optional},
		{"gravity", vectorValue{&e.Gravity}, optional},
		{"drag", plain(&e.Drag), optional},
		{"turbulence", fileTable{
			{"strength", plain(&e.Turbulence.Strength), optional},
			{"size", plain(&e.Turbulence.Scale), notZero},
			{"rate", plain(&e.Turbulence.Speed), optional},
		}, optional},
		{"collision", fileTable{
			{"colliders", flagValue{&e.Collision.Colliders}, optional},
			{"depth", flagValue{&e.Collision.Depth}, optional},
			{"bounce", plain(&e.Collision.Bounce), optional},
			{"friction", plain(&e.Collision.Friction), optional},
			{"radius", plain(&e.Collision.Radius), optional},
		}, optional},
		{"color_over_life", listOf((*[]ColorKey)(&e.ColorOverLife), (*ColorKey).fileKeys), optional},
		{"size_over_life", listOf((*[]Key)(&e.SizeOverLife), (*Key).fileKeys), optional},
		{"mesh", textValue{&e.Mesh}, optional},
		{"material", textValue{&e.Material}, optional},
		{"billboard", e.Billboard.fileKeys(), optional},
		{"shadows", flagValue{&e.Shadows}, optional},
	}
}

func (b *Billboard) fileKeys() fileTable {
	return fileTable{
		{"image", textValue{&b.Texture}, optional},
		{"flipbook", fileTable{
			{"columns", wholeValue[int]{&b.Flipbook.Columns}, notZero},
			{"rows", wholeValue[int]{&b.Flipbook.Rows}, notZero},
			{"rate", plain(&b.Flipbook.Rate), optional},
			{"random_start", flagValue{&b.Flipbook.RandomStart}, optional},
		}, optional},
		{"stretch", plain(&b.Stretch), optional},
		{"softness", plain(&b.Softness), optional},
		{"blend", wordValue[Blend]{&b.Blend, []string{"alpha", "additive"}}, optional},
		{"lit", flagValue{&b.Lit}, optional},
	}
}

func (b *Burst) fileKeys() fileTable {
	return fileTable{{"time", plain(&b.Time), optional}, {"count", wholeValue[int]{&b.Count}, required}}
}

func (k *Key) fileKeys() fileTable {
	return fileTable{{"life", plain(&k.Life), required}, {"value", plain(&k.Value), required}}
}

func (k *ColorKey) fileKeys() fileTable {
	return fileTable{{"life", plain(&k.Life), required}, {"color", colorValue{&k.Color}, required}}
}
