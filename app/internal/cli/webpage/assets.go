package webpage

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// listAssets returns the files in some paths. It leaves out hidden ones, which are seldom meant to be published,
// and the site's own folder.
func listAssets(paths []string, site string) (names []string, _ error) {
	built, _ := os.Stat(site)
	for _, top := range paths {
		if !filepath.IsLocal(top) {
			return nil, fmt.Errorf("the assets %s are not below the working folder; give the path that the game opens them by", top)
		}
		top = filepath.ToSlash(filepath.Clean(top))
		err := fs.WalkDir(os.DirFS("."), top, func(name string, entry fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			info, err := os.Stat(name)
			if err != nil {
				return err
			}
			switch skipped := name != top && entry.Name()[0] == '.' || built != nil && os.SameFile(info, built); {
			case skipped && entry.IsDir():
				return fs.SkipDir
			case skipped || entry.IsDir():
			case !info.Mode().IsRegular():
				return fmt.Errorf("%s is not a regular file", name)
			default:
				names = append(names, name)
			}
			return nil
		})
		if err != nil {
			return nil, fmt.Errorf("the assets: %w", err)
		}
	}
	return names, nil
}

func copyAssets(names []string, site string) error {
	for _, name := range names {
		if err := copyFile(name, filepath.Join(site, name)); err != nil {
			return err
		}
	}
	return nil
}

func copyFile(name, copy string) error {
	from, err := os.Open(name)
	if err != nil {
		return err
	}
	defer from.Close()
	original, err := from.Stat()
	if there, _ := os.Stat(copy); err != nil || there != nil && os.SameFile(original, there) {
		return err // creating it would empty it
	}
	if err := os.MkdirAll(filepath.Dir(copy), 0o777); err != nil {
		return err
	}
	to, err := os.Create(copy)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return cmp.Or(err, to.Close())
}
