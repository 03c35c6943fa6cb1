package config

import (
	"errors"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Reviewer is a review bot whose verdict gates readiness.
type Reviewer struct {
	Name          string          `json:"name"`
	Parser        string          `json:"parser"` // a known bot or "regex"; Name unless set
	Logins        []string        `json:"logins"`
	Mode          ReviewerMode    `json:"mode"`
	MinScore      int             `json:"minScore"`
	Required      bool            `json:"required"`      // true unless set
	RequireOnHead bool            `json:"requireOnHead"` // true unless set
	Summon        string          `json:"summon"`
	Rubric        string          `json:"rubric"`
	Options       ReviewerOptions `json:"options"`
}

// ReviewerOptions are the regular expressions of the regex parser.
type ReviewerOptions struct {
	Marker         string `json:"marker"`
	Score          string `json:"score"`
	ReviewedCommit string `json:"reviewedCommit"`
}

// ReviewerMode is when a reviewer's verdict is wanted.
type ReviewerMode string

// The reviewer modes.
const (
	EachHead  ReviewerMode = "each"
	FinalOnly ReviewerMode = "final"
)

// The parsers that are no bot's.
const (
	// RegexParser reads any bot by the patterns in its options.
	RegexParser = "regex"
	// SelfParser is Claude itself, read-only.
	SelfParser = "self"
)

// selfMinScore is what self must give unless the config says otherwise.
const selfMinScore = 4

// reviewers is the key that lists them, each by its name alone or as a section.
func reviewers(name string, field *[]Reviewer, parsers []string, doc string) key {
	shape := new(Reviewer).bind(parsers)
	return key{
		name: name, doc: doc, takes: "list of names or sections", inner: shape.keys,
		schema: func() object { return oneOrMore(object{"anyOf": []object{{"type": "string"}, shape.schema()}}) },
		read: func(r *reader, at place) {
			*field = []Reviewer{}
			listed := map[string]bool{}
			for _, item := range r.items(at) {
				if item.node.Kind == yaml.ScalarNode {
					nameKey := &yaml.Node{Kind: yaml.ScalarNode, Value: "name"}
					item.node = &yaml.Node{Kind: yaml.MappingNode, Line: item.node.Line, Content: []*yaml.Node{nameKey, item.node}}
				}
				var reviewer Reviewer
				reviewer.bind(parsers).read(r, item)
				if reviewer.Name != "" && listed[strings.ToLower(reviewer.Name)] {
					r.report(item, "%s lists %.40q twice; remove or rename one", at.path, reviewer.Name)
				}
				*field, listed[strings.ToLower(reviewer.Name)] = append(*field, reviewer), true
			}
		},
	}
}

// complete derives the parser from the name, and checks what that parser needs.
func (r *Reviewer) complete(parsers []string) error {
	if r.Name == "" {
		return errors.New("each one needs a name")
	}
	if r.Parser == "" {
		known, err := choose(r.Name, parsers)
		if err != nil {
			return fmt.Errorf("%.40q is no known bot; %w; for any other, add parser: %s", r.Name, err, RegexParser)
		}
		r.Parser = known
	}
	if r.Parser == SelfParser && r.MinScore == 0 {
		r.MinScore = selfMinScore
	}
	switch {
	case r.Parser != RegexParser:
		return nil
	case len(r.Logins) == 0:
		return fmt.Errorf("%.40q needs logins: the accounts that it posts as", r.Name)
	case r.Options.Score == "" && r.Options.Marker == "":
		return fmt.Errorf("%.40q needs options.score or options.marker, by which to know its verdict", r.Name)
	default:
		return nil
	}
}
