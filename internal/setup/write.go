package setup

import (
	"errors"
	"io/fs"
	"os"
	"path"
)

// File is a file for Write to put in a checkout.
type File struct {
	Path    string  `json:"path"`
	Text    string  `json:"-"`
	Outcome Outcome `json:"outcome"`
}

// Outcome is what became of a file.
type Outcome string

// The outcomes.
const (
	Created   Outcome = "created"
	Replaced  Outcome = "replaced"
	Unchanged Outcome = "unchanged"
	Kept      Outcome = "kept"
)

// Write puts files in a checkout, and sets their outcomes. It asks about all that
// are in the way before it writes any, and follows no link out of the checkout.
func Write(checkout string, files []File, mayReplace func(path string) (bool, error)) error {
	root, err := os.OpenRoot(checkout)
	if err != nil {
		return err
	}
	defer root.Close()
	for i, f := range files {
		if files[i].Outcome, err = outcome(root, f, mayReplace); err != nil {
			return err
		}
	}
	for _, f := range files {
		if f.Outcome == Created || f.Outcome == Replaced {
			err = errors.Join(err, root.MkdirAll(path.Dir(f.Path), 0o755), root.WriteFile(f.Path, []byte(f.Text), 0o644))
		}
	}
	return err
}

func outcome(root *os.Root, f File, mayReplace func(string) (bool, error)) (Outcome, error) {
	switch old, err := root.ReadFile(f.Path); {
	case errors.Is(err, fs.ErrNotExist):
		return Created, nil
	case err != nil, string(old) == f.Text:
		return Unchanged, err
	}
	replace, err := mayReplace(f.Path)
	if replace {
		return Replaced, err
	}
	return Kept, err
}
