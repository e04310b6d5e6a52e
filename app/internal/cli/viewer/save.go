//go:build !js

package viewer

import (
	"fmt"
	"io"
	"os"

	"github.com/sconce3d/sconce/app/internal/cli/wholefile"
)

// save writes a picture under the first free name in the working folder.
func save(encode func(io.Writer) error) (name string, err error) {
	for number := 1; err == nil; number++ {
		name = fmt.Sprintf("sconce-%03d.png", number)
		_, err = os.Lstat(name)
	}
	return name, wholefile.Write(name, encode)
}
