package cache

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
)

// Tarball returns the path of an npm package, such as "@scope/name@1.0.0". The first process that needs it downloads it.
func Tarball(pkg string) (string, error) {
	return Locked(filepath.Join("npm", path.Base(pkg)+".tgz"), func(tarball string) error {
		if _, err := os.Stat(tarball); err == nil {
			return nil
		}
		var stderr bytes.Buffer
		pack := exec.Command("npm", "pack", "--loglevel=error", "--ignore-scripts", pkg)
		pack.Dir, pack.Stderr = filepath.Dir(tarball), &stderr
		name, err := pack.Output()
		if err != nil {
			return fmt.Errorf("download %s with npm: %w\n%s", pkg, err, &stderr)
		}
		return os.Rename(filepath.Join(pack.Dir, strings.TrimSpace(string(name))), tarball)
	})
}
