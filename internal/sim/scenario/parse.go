package scenario

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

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
