package scenario

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

// A verb is one kind of line. It either does something or checks something, which `!` can negate.
type verb struct {
	// usage is also the grammar. After the name come arguments such as WHO, [REV], FILE... or a|b, and flags such as
	// [--draft] or [--by WHO]. An N is a number and a DURATION a duration. A TEXT may be given as @fixture. The first
	// WHO, or else [--by WHO], is who acts. COMMAND... is another line.
	usage string
	needs subject
	do    func(*story, line) error
	check func(*story, line) (observation, error)
}

// A subject is what has to be current for a verb to make sense.
type subject int

const (
	anIssueOrPull subject = iota + 1
	aPull
)

// An observation is whether a check holds, and what was seen.
type observation struct {
	holds bool
	what  string
}

func language() []verb {
	return slices.Concat(repoVerbs(), pullVerbs(), talkVerbs(), checkVerbs(), reactionVerbs(), modelVerbs(),
		runVerbs(), promiseVerbs(), measureVerbs(), troubleVerbs(), githubExpectations(), jobExpectations())
}

var (
	verbName  = regexp.MustCompile(`^[a-z]+( [a-z][a-z-]*( |$))?`)
	flagUsage = regexp.MustCompile(`\[(--[a-z-]+) ?([^]]*)\]`)
	flagWord  = regexp.MustCompile(`^--[a-z][a-z-]*$`)
)

func (v verb) name() string { return strings.TrimSpace(verbName.FindString(v.usage)) }

// A word is an argument or a flag's value, with the usage's name for it.
type word struct{ flag, kind, text string }

// A line is the words after a verb's name.
type line struct {
	words []word
	// by is who acts.
	by *forge.Token
}

// parse finds the verb that words start with, and fits the rest to its usage.
func parse(words []string) (verb, line, error) {
	var usages []string
	for _, v := range language() {
		if !strings.HasPrefix(v.usage, words[0]) {
			continue
		}
		name := strings.Fields(v.name())
		if len(words) >= len(name) && slices.Equal(name, words[:len(name)]) {
			l, err := v.fit(words[len(name):])
			if err != nil {
				err = fmt.Errorf("%w\nusage: %s", err, v.usage)
			}
			return v, l, err
		}
		if name[0] == words[0] {
			usages = append(usages, v.usage)
		}
	}
	if len(usages) == 0 {
		return verb{}, line{}, fmt.Errorf("unknown command %q", words[0])
	}
	return verb{}, line{}, fmt.Errorf("unknown command %q; use one of:\n  %s", strings.Join(words, " "), strings.Join(usages, "\n  "))
}

func (v verb) fit(words []string) (line, error) {
	flags := map[string]string{}
	for _, match := range flagUsage.FindAllStringSubmatch(v.usage, -1) {
		flags[match[1]] = match[2]
	}
	slots := strings.Fields(flagUsage.ReplaceAllString(strings.TrimPrefix(v.usage, v.name()), ""))

	var l line
	filled := 0
	for i := 0; i < len(words); i++ {
		w := word{text: words[i]}
		kind, isFlag := flags[w.text]
		switch {
		case isFlag && kind == "":
			w = word{flag: w.text}
		case isFlag && i+1 == len(words):
			return line{}, fmt.Errorf("%s needs a value", w.text)
		case isFlag:
			i++
			w = word{flag: w.text, kind: kind, text: words[i]}
		case len(flags) > 0 && flagWord.MatchString(w.text):
			return line{}, fmt.Errorf("unknown flag %s", w.text)
		case filled >= len(slots) && (len(slots) == 0 || !strings.Contains(slots[len(slots)-1], "...")):
			return line{}, fmt.Errorf("%q is one word too many", w.text)
		default:
			w.kind = strings.Trim(slots[min(filled, len(slots)-1)], "[].")
			filled++
		}
		if err := w.validate(); err != nil {
			return line{}, err
		}
		l.words = append(l.words, w)
	}
	if filled < len(slots) && !strings.HasPrefix(slots[filled], "[") {
		return line{}, fmt.Errorf("%s is missing", slots[filled])
	}
	return l, nil
}

func (w word) validate() error {
	var err error
	switch choices := strings.Split(w.kind, "|"); {
	case w.kind == "N":
		_, err = strconv.ParseUint(w.text, 10, 31)
	case w.kind == "DURATION":
		_, err = parseDuration(w.text)
	case len(choices) > 1 && !slices.Contains(choices, w.text):
		return fmt.Errorf("%q is not one of: %s", w.text, strings.Join(choices, ", "))
	}
	if err != nil {
		return fmt.Errorf("%q is no %s", w.text, w.kind)
	}
	return nil
}

// parseDuration also takes days, as in "2d".
func parseDuration(text string) (time.Duration, error) {
	if days, ok := strings.CutSuffix(text, "d"); ok {
		d, err := time.ParseDuration(days + "h")
		return 24 * d, err
	}
	return time.ParseDuration(text)
}

// surely adapts an action that cannot fail.
func surely(do func(*story, line)) func(*story, line) error {
	return func(s *story, l line) error {
		do(s, l)
		return nil
	}
}
