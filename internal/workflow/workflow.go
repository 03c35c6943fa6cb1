// Package workflow parses and lints workflow files, and reads their steps and filters.
// It is pure: it may import actionlint and a YAML parser, and nothing that does I/O.
package workflow

import (
	"cmp"
	"fmt"
	"io"

	"github.com/rhysd/actionlint"
	"go.yaml.in/yaml/v3"
)

// maxSize bounds a file, and what its aliases stand for. actionlint bounds neither.
const maxSize = 256 << 10

// Parse returns as much of a file as can be read, which may be nothing. It
// names no problems, since actionlint may be behind GitHub's own parser.
func Parse(source string) *actionlint.Workflow {
	if checkSize(source) != nil {
		return &actionlint.Workflow{}
	}
	parsed, _ := actionlint.Parse([]byte(source))
	return cmp.Or(parsed, &actionlint.Workflow{})
}

// Lint lists what actionlint finds wrong with a workflow file, each as "line: problem".
func Lint(source string) ([]string, error) {
	if err := checkSize(source); err != nil {
		return nil, err
	}
	linter, err := actionlint.NewLinter(io.Discard, &actionlint.LinterOptions{})
	if err != nil {
		return nil, err
	}
	// Under this name the linter looks for no project on disk.
	found, err := linter.Lint("<stdin>", []byte(source), nil)
	problems := make([]string, len(found))
	for i, e := range found {
		problems[i] = fmt.Sprintf("%d: %s", e.Line, e.Message)
	}
	return problems, err
}

func checkSize(source string) error {
	var document yaml.Node
	if len(source) > maxSize || yaml.Unmarshal([]byte(source), &document) == nil && roomAfter(&document, maxSize) < 0 {
		return fmt.Errorf("read the workflow: it is over %d KiB, with each alias counted as what it stands for", maxSize>>10)
	}
	return nil
}

// roomAfter counts a node's bytes off the room, and gives up below zero.
func roomAfter(node *yaml.Node, room int) int {
	node = cmp.Or(node.Alias, node)
	room -= len(node.Value) + 1
	for _, child := range node.Content {
		if room < 0 {
			break
		}
		room = roomAfter(child, room)
	}
	return room
}
