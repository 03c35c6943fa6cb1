package scratch

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestOnlyADeadRunsFolderIsAbandoned(t *testing.T) {
	parent := t.TempDir()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	live, err := Make(parent)
	must(err)
	dead, err := Make(parent)
	must(err)
	must(os.MkdirAll(filepath.Join(dead.Path, "cache", "module"), 0o700))
	must(os.Chmod(filepath.Join(dead.Path, "cache"), 0o500))
	must(dead.lock.Unlock())
	stranger := filepath.Join(parent, prefix+"notes")
	must(os.Mkdir(stranger, 0o700))

	found, err := Abandoned(parent)
	must(err)
	for _, f := range found {
		must(f.Remove())
	}

	left, err := filepath.Glob(filepath.Join(parent, "*"))
	must(err)
	if diff := cmp.Diff([]string{live.Path, live.Path + lockSuffix, stranger}, left); diff != "" {
		t.Errorf("what is left (-want +got):\n%s", diff)
	}
}
