package gate

import (
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

var (
	// A directive starts its comment, which tells it from prose about one.
	silencingComment = lazy.Compile(`(?:^|//|#|/\*)[\s*]*(nolint|lint:(?:file-)?ignore|nosec|revive:disable|(?:es|ts|ox|style)lint[-:]disable|` +
		`biome-ignore|deno-lint-ignore|` +
		`@ts-(?:ignore|nocheck|expect-error)|noqa|(?:ruff|flake8): ?noqa|(?:type|pyright|mypy|ty): ?ignore|pylint: ?(?:disable|skip-file)|` +
		`(?:rubocop|standard): ?(?:disable|todo)|` +
		`NOLINT|NOSONAR|NOPMD|CHECKSTYLE:OFF|(?:ktlint-|swiftlint:)disable|phpcs:(?:ignore|disable)|@phpstan-ignore|@psalm-suppress|` +
		`@codingStandardsIgnore|shellcheck disable)`)
	silencingCode = lazy.Compile(`(@(?:file:)?Suppress(?:Warnings|FBWarnings|Lint)?)\(`, `#!?\[(?:cfg_attr\(.*, *)?(allow|expect)\(`,
		`(#pragma warning disable)`, `\[(?:assembly: )?[\w.]*(SuppressMessage)\(`)
	// blanket matches a directive that names no rule, or that covers a whole file.
	blanket = lazy.Compile(`(?:nolint|noqa|type: ?ignore|lint-disable[\w-]*|@ts-ignore)\s*(?:\*/|$)`,
		`@ts-nocheck|skip-file|file-ignore|\ball\b|#!\[|/\* eslint-disable `)
	generated = lazy.Compile(`(?i)\bcode generated\b|@generated|auto-?generated|do not edit`)
)

// silencer is a line that tells a linter or a type checker to look away.
type silencer struct {
	codeRow
	path, directive string
	// tolerated is set for an exception that comes with new code, since no check on that has failed yet.
	tolerated bool
}

// silencedLint finds directives beyond those that the patch takes away.
func silencedLint(patch Patch) []offence {
	var removed, added []silencer
	for _, f := range patch {
		lang := languageOf(f.Path)
		if lang == nil || slices.ContainsFunc(f.Added[:min(5, len(f.Added))], func(l Line) bool { return f.OldPath == "" && generated.In(l.Text) }) {
			continue
		}
		for _, part := range f.passages {
			removed, added = append(removed, silencers(f, lang, part.before)...), append(added, silencers(f, lang, part.after)...)
		}
	}
	// A narrow exception that is taken away does not make up for a blanket one.
	directive := func(s silencer) string { return s.directive }
	extra := slices.Concat(unmatched(added, removed, directive), unmatched(blankets(added), blankets(removed), directive))
	var found []offence
	for _, s := range extra {
		if !s.tolerated {
			found = append(found, offencef(s.path, "line %d silences a linter: `%s`", s.Number, strings.TrimSpace(s.Text)))
		}
	}
	return found
}

func blankets(all []silencer) []silencer {
	return slices.DeleteFunc(slices.Clone(all), func(s silencer) bool { return !blanket.In(s.Text) })
}

func silencers(f File, lang *language, rows []row) []silencer {
	var found []silencer
	inTest := IsTest(f.Path)
	for i, r := range lang.lex(rows) {
		if !r.changed {
			continue
		}
		directive := silencingComment.Capture(r.comment) + silencingCode.Capture(r.bare)
		if directive == "" {
			continue
		}
		// In a test, @ts-expect-error is an assertion about types.
		tolerated := inTest && directive == "@ts-expect-error" || inNewCode(rows, i) && !blanket.In(r.Text)
		found = append(found, silencer{r, f.Path, strings.Replace(directive, "expect-error", "ignore", 1), tolerated})
	}
	return found
}

// inNewCode reports whether row i and the next are part of a stretch of new lines as long as a function.
func inNewCode(rows []row, i int) bool {
	const long = 10
	first, last := i, i
	for first > 0 && i-first < long && rows[first-1].changed {
		first--
	}
	for last+1 < len(rows) && last-i < long && rows[last+1].changed {
		last++
	}
	return last > i && last-first+1 >= long
}
