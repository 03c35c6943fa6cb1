package scenario

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/org/pr-autopilot/internal/sim/gitrepo"
)

const sharedFixtures = "_fixtures.txtar"

var errNoFixture = errors.New("there is no fixture")

// layOutFixtures adds the shared fixtures to the scenario's own, which testscript has written, and returns those that
// belong on the default branch. Of two with one name, the nearer wins.
func (s *story) layOutFixtures() (map[string]string, error) {
	dir, err := filepath.Abs(s.file)
	if err != nil {
		return nil, err
	}
	archives := []string{s.file}
	for dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
		archives = append(archives, filepath.Join(dir, sharedFixtures))
	}

	project, seen := map[string]string{}, map[string]bool{}
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		for _, file := range archive.Files {
			if seen[file.Name] {
				continue
			}
			seen[file.Name] = true
			if path, ok := strings.CutPrefix(file.Name, "main/"); ok || strings.HasPrefix(path, ".github/") {
				project[path] = string(file.Data)
			}
			if err := txtar.Write(&txtar.Archive{Files: []txtar.File{file}}, s.dir); err != nil && !errors.Is(err, fs.ErrExist) {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	return project, nil
}

// fixture reads one of the scenario's files, or else a file on disk, from the scenario's folder.
// One whose name ends in .quoted is a Go string, which can hold any bytes.
func (s *story) fixture(name string) (string, error) {
	data, err := os.ReadFile(filepath.Join(s.dir, name))
	if err != nil {
		data, err = os.ReadFile(s.beside(name))
	}
	if err != nil {
		return "", fmt.Errorf("%w %q; add a section `-- %[2]s --`", errNoFixture, name)
	}
	if strings.HasSuffix(name, ".quoted") {
		return strconv.Unquote(strings.TrimSpace(string(data)))
	}
	return string(data), nil
}

func (s *story) beside(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(filepath.Dir(s.file), name)
}

// text returns a word as it is, unless it is "@fixture". A mention with more words after it is no fixture.
func (s *story) text(word string) (string, error) {
	name, isFixture := strings.CutPrefix(word, "@")
	if !isFixture || strings.ContainsAny(name, " \t") {
		return word, nil
	}
	text, err := s.fixture(name)
	return strings.TrimSuffix(text, "\n"), err
}

// writes turns each "path" or "path=fixture" into an edit.
func (s *story) writes(files []string) ([]gitrepo.Edit, error) {
	var edits []gitrepo.Edit
	for _, file := range files {
		path, name, renamed := strings.Cut(file, "=")
		if !renamed {
			name = path
		}
		data, err := s.fixture(name)
		if err != nil {
			return nil, err
		}
		edits = append(edits, gitrepo.Write(path, data))
	}
	return edits, nil
}
