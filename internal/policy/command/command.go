// Package command reads /autopilot commands. It is pure, and may import pull, task and config.
package command

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/task"
)

const prefix = "/autopilot"

// Verb is what a command asks for.
type Verb string

// The verbs.
const (
	Track  Verb = "track"
	Stop   Verb = "stop"
	Hold   Verb = "hold"
	Unhold Verb = "unhold"
	Resume Verb = "resume"
	Fix    Verb = "fix"
	Allow  Verb = "allow"
	Merge  Verb = "merge"
	Accept Verb = "accept"
	Status Verb = "status"
)

// Verbs lists them all.
func Verbs() []Verb {
	return []Verb{Track, Stop, Hold, Unhold, Resume, Fix, Allow, Accept, Merge, Status}
}

// Command is a comment that was understood.
type Command struct {
	Verb  Verb
	For   time.Duration // of a hold; zero if it names none
	Text  string        // the reason for a hold, or the instruction of a fix
	Rules []task.Rule   // of the gate, to allow
}

// Is reports whether a comment is addressed to us, understood or not.
func Is(body string) bool {
	word, _ := cutWord(body)
	return strings.EqualFold(word, prefix)
}

// Stands reports whether a comment is addressed to us and unedited. An edit could
// put words in a writer's mouth, or change a command that has had its effect.
func Stands(c pull.Comment) bool { return c.Edited.IsZero() && Is(c.Body) }

// In is the command in a comment, or the zero one. Whether its author may give it is the caller's to ask.
func In(c pull.Comment) Command {
	if !Stands(c) {
		return Command{}
	}
	cmd, _ := Parse(c.Body)
	return cmd
}

// Parse reads a comment that is addressed to us. The command is its first
// line, and only the instruction of a fix goes on below.
func Parse(body string) (Command, error) {
	line, below, _ := strings.Cut(strings.TrimSpace(body), "\n")
	_, line = cutWord(line)
	word, rest := cutWord(line)
	word = strings.ToLower(strings.TrimRight(word, ".:,!"))
	verb := Verb(word)
	if !slices.Contains(Verbs(), verb) {
		return Command{}, unknownVerb(word)
	}
	switch verb {
	case Hold:
		return parseHold(rest)
	case Allow:
		return parseAllow(rest)
	case Fix:
		instruction := strings.TrimSpace(rest + "\n" + below)
		if instruction == "" {
			return Command{}, errors.New("fix needs an instruction, as in `/autopilot fix handle an empty list`")
		}
		return Command{Verb: Fix, Text: instruction}, nil
	default:
		return Command{Verb: verb}, nil
	}
}

func unknownVerb(word string) error {
	var valid []string
	for _, verb := range Verbs() {
		valid = append(valid, string(verb))
	}
	return fmt.Errorf("%.40q is not a command; use one of: %s", word, strings.Join(valid, ", "))
}

func parseHold(args string) (Command, error) {
	word, reason := cutWord(args)
	if word == "" || !unicode.IsDigit(rune(word[0])) {
		return Command{Verb: Hold, Text: args}, nil
	}
	length, err := config.ParseDuration(word)
	if err != nil || length.Duration <= 0 {
		return Command{}, fmt.Errorf("%.40q is no length of time; write it like 30m, 4h or 2d", word)
	}
	return Command{Verb: Hold, For: length.Duration, Text: reason}, nil
}

func parseAllow(args string) (Command, error) {
	names := strings.FieldsFunc(strings.ToLower(args), func(r rune) bool { return !unicode.IsLetter(r) && r != '_' })
	rules, err := task.ParseRules(names)
	if err != nil || len(rules) == 0 {
		return Command{}, fmt.Errorf("allow takes one or more of: %s", task.JoinRules(task.Rules(), ", "))
	}
	return Command{Verb: Allow, Rules: rules}, nil
}

func cutWord(s string) (word, rest string) {
	s = strings.TrimSpace(s)
	end := strings.IndexFunc(s, unicode.IsSpace)
	if end < 0 {
		return s, ""
	}
	return s[:end], strings.TrimSpace(s[end:])
}
