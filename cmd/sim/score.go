package main

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
)

// A score counts results that arrive side by side, and keeps their reports apart.
type score struct {
	out io.Writer

	mu             sync.Mutex
	passed, failed int
}

// record counts one result, and prints its report.
func (s *score) record(passed bool, report string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if passed {
		s.passed++
	} else {
		s.failed++
	}
	fmt.Fprint(s.out, report)
}

// conclude prints the closing line, and returns the exit status.
func (s *score) conclude(stderr io.Writer, err error) int {
	if err == nil && s.passed+s.failed == 0 {
		err = errors.New("nothing was played")
	}
	status := exitStatus(stderr, err)
	fmt.Fprintf(s.out, "%d passed, %d failed\n", s.passed, s.failed)
	if s.failed > 0 {
		return 1
	}
	return status
}

func exitStatus(stderr io.Writer, err error) int {
	if err != nil {
		fmt.Fprintln(stderr, "sim:", err)
		return 1
	}
	return 0
}

func indent(text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		b.WriteString("    " + strings.TrimSuffix(line, "\n") + "\n")
	}
	return b.String()
}
