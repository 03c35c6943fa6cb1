package workflow

import (
	"fmt"
	"io"

	"github.com/rhysd/actionlint"
)

// Lint lists what actionlint finds wrong with a workflow file, each as "line: problem".
func Lint(source string) ([]string, error) {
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
