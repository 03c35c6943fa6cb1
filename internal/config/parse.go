package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Parse reads a config file. file names it in messages, and parsers are the
// reviewer parsers that exist.
//
// The error is of type Problems, and has them all. The Config that comes with
// it has the default for each key that could not be read.
func Parse(file string, data []byte, parsers []string) (Config, error) {
	var c Config
	top := c.bind(parsers)
	r := reader{file: file, top: top, allowance: maxExpanded}
	if node := r.document(data); node != nil {
		if at, ok := r.enter("", node); ok && !at.isEmpty() {
			top.read(&r, at)
		}
	}
	if len(r.problems) == 0 {
		return c, nil
	}
	slices.SortStableFunc(r.problems, func(a, b Problem) int { return cmp.Compare(a.Line, b.Line) })
	return c, slices.Compact(r.problems)
}

// Problem is one thing that is wrong with the file, and its remedy.
type Problem struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

// Problems prints as one `file:line: message` to a line.
type Problems []Problem

func (p Problems) Error() string {
	const most = 30
	var lines []string
	for _, problem := range p[:min(len(p), most)] {
		lines = append(lines, fmt.Sprintf("%s:%d: %s", problem.File, problem.Line, problem.Message))
	}
	if len(p) > most {
		lines = append(lines, fmt.Sprintf("%s:%d: %d more problems from here on", p[most].File, p[most].Line, len(p)-most))
	}
	return strings.Join(lines, "\n")
}
