package particles

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// An editor keeps a number within what FileKeys says, so that must be no more than a file may have, nor much less.
func TestTheDescribedBoundsAreThoseOfTheReader(t *testing.T) {
	var check func(keys []FileKey, form string)
	check = func(keys []FileKey, form string) {
		for _, key := range keys {
			if key.Form == FormTable {
				check(key.Keys, fmt.Sprintf(form, key.Name+" = { %s }"))
			}
			if key.Size == 0 || key.Name == "inner_radius" {
				continue
			}
			read := func(x float64) error {
				value := fmt.Sprint(x)
				if key.Size > 1 {
					value = "[" + strings.Repeat(value+", ", key.Size) + "]"
				}
				if key.Shapes != nil {
					value += ", type = '" + key.Shapes[0] + "'"
				}
				_, err := ReadSystem(strings.NewReader("version = 1\nguid = '" + NewGUID().String() + "'\n" + fmt.Sprintf(form, key.Name+" = "+value)))
				return err
			}
			assert.NoError(t, read(max(key.Low, -100)), key.Name)
			assert.NoError(t, read(min(key.High, 2)), key.Name)
			if key.Low >= 0 {
				assert.Error(t, read(-1), key.Name)
			}
			if key.High < 1000 {
				assert.Error(t, read(key.High+1), key.Name)
			}
		}
	}
	all := FileKeys()
	check(all[len(all)-1].Keys, "[[emitter]]\nbursts = [{ count = 1 }]\n%s")
}
