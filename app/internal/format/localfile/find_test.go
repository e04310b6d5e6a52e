package localfile

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAFileIsFoundHoweverItsPathIsSpelt(t *testing.T) {
	fsys := fstest.MapFS{}
	for _, name := range []string{"a/Old Maps/Wood.PNG", "a/100%.png", "a/x y", "a/x%20y", "a/twin.png", "a/Twin.png", "up.bin"} {
		fsys[name] = &fstest.MapFile{}
	}
	finder := Finder{FS: fsys}
	for written, want := range map[string]string{
		`Old Maps\Wood.PNG`:      "a/Old Maps/Wood.PNG",
		"Old%20Maps%5CWood.PNG":  "a/Old Maps/Wood.PNG",
		"./old%20maps//wood.png": "a/Old Maps/Wood.PNG",
		"100%.png":               "a/100%.png",
		"twin.png":               "a/twin.png",
		`..\UP.BIN`:              "up.bin",
		"gone/too/%E9.png":       "a/gone/too/%E9.png",
	} {
		for _, find := range []func(dir, relative string) (string, error){finder.Path, finder.URI} {
			got, err := find("a", written)
			require.NoError(t, err, written)
			assert.Equal(t, want, got)
		}
	}
	asPath, _ := finder.Path("a", "x%20y")
	asURI, _ := finder.URI("a", "x%20y")
	assert.Equal(t, []string{"a/x%20y", "a/x y"}, []string{asPath, asURI})

	_, err := finder.Path("a", "TWIN.PNG")
	assert.ErrorContains(t, err, `it may mean "Twin.png" or "twin.png"`)
}
