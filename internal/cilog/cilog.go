// Package cilog cuts a CI log down to what explains its failure, and says
// whether the infrastructure is to blame. It may import text/lazy, and
// nothing that does I/O.
//
// A log is cleaned line by line (clean.go), each line is searched for signs of
// failure (vocabulary.go) and filed under its step (transcript.go), lines are ranked
// by the signs on and around them (rank.go), and the best fill the budget
// (excerpt.go).
package cilog

import (
	"fmt"
	"io"
)

// Budget is the size of the excerpt that the agent gets, in bytes.
const Budget = 8192

// Digest is what a log comes to.
type Digest struct {
	// Excerpt is valid UTF-8. Its lines are in the log's order, and each gap is marked.
	Excerpt string
	// Flaky is set when the infrastructure failed, and not the code.
	Flaky bool
}

// Read streams a log of any size, and keeps at most budget bytes of it.
func Read(log io.Reader, budget int) (Digest, error) {
	t, err := transcribe(log)
	if err != nil {
		return Digest{}, fmt.Errorf("read the log: %w", err)
	}
	return Digest{Excerpt: excerpt(t.lines, rank(t.lines), budget), Flaky: flaky(t.lines)}, nil
}
