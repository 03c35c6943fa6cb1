package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

// A word is an argument or a flag's value, with the usage's name for it.
type word struct{ flag, kind, text string }

// A line is the words after a verb's name.
type line struct {
	words []word
	// by is who acts.
	by *forge.Token
}

// all returns each value that a flag was given.
func (l line) all(flag string) []string {
	var values []string
	for _, w := range l.words {
		if w.flag == flag {
			values = append(values, w.text)
		}
	}
	return values
}

func (l line) args() []string { return l.all("") }

// arg returns an argument, or "" if an optional one was left out.
func (l line) arg(i int) string {
	if args := l.args(); i < len(args) {
		return args[i]
	}
	return ""
}

func (l line) has(flag string) bool { return len(l.all(flag)) > 0 }

// flag returns a flag's last value, or "".
func (l line) flag(name string) string {
	if values := l.all(name); len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// number returns the value of a flag that takes an N.
func (l line) number(flag string, otherwise int) int {
	if n, err := strconv.Atoi(l.flag(flag)); err == nil {
		return n
	}
	return otherwise
}

// count returns the first argument, where that is an N, or 0 if it was left out.
func (l line) count() int {
	n, _ := strconv.Atoi(l.arg(0)) // the usage has checked it
	return n
}

// prepare checks that the line makes sense now, and fills in its fixtures, placeholders and actor.
func (s *story) prepare(v verb, l *line) (err error) {
	switch {
	case v.needs == aPull && (s.current == nil || s.current.Pull == nil):
		return errors.New("there is no current pull request; start with `pr open`")
	case v.needs == anIssueOrPull && s.current == nil:
		return errors.New("there is no current pull request or issue; start with `pr open` or `issue open`")
	}
	for i := range l.words {
		w := &l.words[i]
		if w.kind == "TEXT" {
			if w.text, err = s.text(w.text); err != nil {
				return err
			}
		}
		if w.kind != "COMMAND" {
			if w.text, err = s.expand(w.text); err != nil {
				return err
			}
		}
	}
	who := l.flag("--by")
	if i := slices.IndexFunc(l.words, func(w word) bool { return w.kind == "WHO" && w.flag == "" }); i >= 0 {
		who = l.words[i].text
	}
	l.by, err = s.As(cmp.Or(who, forge.Maintainer))
	return err
}

// place reads "path:line".
func place(text string) (path string, number int, err error) {
	colon := strings.LastIndex(text, ":")
	if number, err = strconv.Atoi(text[colon+1:]); err != nil || colon < 1 {
		return "", 0, fmt.Errorf("%q is no place; write path:line", text)
	}
	return text[:colon], number, nil
}
