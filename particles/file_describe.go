package particles

import "slices"

// A FileKey describes a key of a particle file, for an editor. Its numbers are in the file's units.
type FileKey struct {
	Name string
	Form FileForm
	// Size is how many numbers it holds, and Low and High bound each.
	Size      int
	Low, High float64
	// Default is that of each number.
	Default float64
	// Words lists the allowed values. The first is the default.
	Words []string
	// Keys describes the keys of a table, or of each table in a list.
	Keys     []FileKey
	Required bool
	// Shapes, if not nil, lists the values of the table's type for which this key is allowed.
	Shapes []string
}

// A FileForm is how the value of a [FileKey] is written.
type FileForm uint8

// The forms.
const (
	FormNumbers FileForm = iota
	FormEven             // several numbers, or a single one that sets them all
	FormWhole
	FormColor // with an opacity
	FormFlag
	FormText
	FormWord
	FormTable
	FormList
)

// FileKeys describes a particle file, from the very list of keys by which it is read and written.
func FileKeys() []FileKey {
	var version int
	e := new(Emitter).WithDefaults()
	emitters := FileKey{Name: "emitter", Form: FormList, Keys: e.fileKeys().describe().Keys, Required: true}
	return append(new(System).fileKeys(&version).describe().Keys, emitters)
}

// What [System.Validate] asks of keys, where that is not just a number of 0 or more.
var (
	keyBounds = map[string][2]float64{
		"position": signed, "rotation": signed, "gravity": signed, "speed": signed, "angle": signed, "spin": signed,
		"bounce": {0, 1}, "friction": {0, 1}, "life": {0, 1}, "spread": {0, 180}, "lifetime": {minPeriod, MaxLifetime},
		"count": {1, MaxCapacity}, "columns": {1, MaxFlipbookSide}, "rows": {1, MaxFlipbookSide},
	}
	signed    = [2]float64{-maxMagnitude, maxMagnitude}
	round     = []string{"sphere", "cone", "ring"}
	shapeKeys = map[string][]string{"radius": round, "inner_radius": round, "size": {"box"}, "spread": {"box", "cone", "ring"}}
)

func (t fileTable) describe() FileKey {
	table := FileKey{Form: FormTable}
	for _, key := range t {
		k := key.value.describe()
		k.Name, k.Required, k.High = key.name, key.rule == required, maxMagnitude
		if bounds, special := keyBounds[key.name]; special {
			k.Low, k.High = bounds[0], bounds[1]
		} else if key.rule == notZero {
			k.Low = minSwirl
		}
		if t[0].name == "type" {
			k.Shapes = slices.Clone(shapeKeys[key.name])
		}
		table.Keys = append(table.Keys, k)
	}
	return table
}

func (l fileList[T]) describe() FileKey {
	return FileKey{Form: FormList, Keys: l.keys(new(T)).describe().Keys}
}

func (v numberValue) describe() FileKey { return FileKey{Size: 1, Default: float64(*v.to) / v.unit} }
func (v wholeValue[T]) describe() FileKey {
	return FileKey{Form: FormWhole, Size: 1, Default: float64(*v.to)}
}
func (v rangeValue) describe() FileKey {
	return FileKey{Form: FormEven, Size: 2, Default: float64(v.to.Min) / v.unit}
}
func (vectorValue) describe() FileKey   { return FileKey{Size: 3} }
func (rotationValue) describe() FileKey { return FileKey{Size: 3} }
func (sizeValue) describe() FileKey     { return FileKey{Form: FormEven, Size: 3} }
func (colorValue) describe() FileKey    { return FileKey{Form: FormColor, Size: 4, Default: 1} }
func (flagValue) describe() FileKey     { return FileKey{Form: FormFlag} }
func (textValue) describe() FileKey     { return FileKey{Form: FormText} }
func (guidValue) describe() FileKey     { return FileKey{Form: FormText} }
func (repeatValue) describe() FileKey {
	return FileKey{Form: FormWord, Words: []string{"once", "loop"}}
}
func (v wordValue[T]) describe() FileKey { return FileKey{Form: FormWord, Words: v.words} }
