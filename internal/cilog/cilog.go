// Package cilog cuts a CI log down to what explains its failure. It is pure.
package cilog

import (
	"bufio"
	"io"
	"strings"
)

// Budget is the size of the excerpt that the agent gets, in bytes.
const Budget = 8192

// Digest is what a log comes to.
type Digest struct {
	Excerpt string
	// Flaky is set when the infrastructure failed, and not the code.
	Flaky bool
}

// Read streams a log of any size, and keeps its end.
func Read(log io.Reader, budget int) (Digest, error) {
	var tail string
	lines := bufio.NewReader(log)
	for {
		line, err := lines.ReadString('\n')
		tail += line
		tail = tail[max(0, len(tail)-budget):]
		if err == io.EOF {
			return Digest{Excerpt: tail, Flaky: strings.Contains(tail, "The runner has received a shutdown signal")}, nil
		}
		if err != nil {
			return Digest{}, err
		}
	}
}

// Alike reports whether two excerpts show the same failure.
func Alike(a, b string) bool { return a == b }
