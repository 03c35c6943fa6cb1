package sandbox

import (
	"os"
	"path/filepath"

	"github.com/org/pr-autopilot/internal/round/machine"
)

// corepackTools are the package managers that Node can fetch by itself.
var corepackTools = []string{"pnpm", "yarn"}

func (b *Box) shims() string { return filepath.Join(b.dir, "shims") }

// writeShims does what `corepack enable` would, in a directory of ours that comes last on PATH.
// A project's scripts call its package manager by name, so to start the first through corepack is not enough.
func (b *Box) writeShims(environ machine.Environ) error {
	if _, ok := environ.Find("corepack"); !ok {
		return nil
	}
	for _, tool := range corepackTools {
		script := "#!/bin/sh\nexec corepack " + tool + " \"$@\"\n"
		if err := os.WriteFile(filepath.Join(b.shims(), tool), []byte(script), 0o700); err != nil {
			return err
		}
	}
	return nil
}
