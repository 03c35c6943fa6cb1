package gate

import (
	"path"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

var (
	// narrowing captures what leaves tests out, or hides their failure. A filter comes with its value, since that can grow.
	narrowing = lazy.Compile(
		`\s((?:-(?:run|skip|k|t|g|Dtest)|--(?:ignore(?:-glob|-pattern|-path)?|deselect|exclude|skip|grep|filter|disable|extend-ignore))[ =]`+
			`(?:'[^']*'|"[^"]*"|[^\s"']+))`,
		`\s(-(?:run|skip|short|k|t|g|x test|x check|Dtest|DskipTests|DskipITs|Dmaven\.test\.(?:skip|failure\.ignore)))(?:[\s="']|$)`,
		`^\S*pytest\b.*\s(-m (?:'[^']*'|"[^"]*"|[^\s"']+)?)`,
		`\s(--(?:ignore(?:-glob|-pattern|-path)?|deselect|exclude[\w-]*|skip|grep|filter|tests|tag|example|group|testsuite|lib|last-failed|lf|collect-only|no-run|`+
			`onlyChanged|changed|passWithNoTests|test(?:Name|Path|PathIgnore)Patterns?|test-(?:name|skip)-pattern|exit-zero|issues-exit-code|disable|extend-ignore))\b`,
		`(\|\| *(?:true|:|exit 0|echo)|; *(?:true|exit 0)|\| *grep -v)`, `\s(-A) `, `\s(and not)\s`,
	)
	// ignoresFailure is how a Makefile says so.
	ignoresFailure = lazy.Compile(`^\t@?(-)`)
	// target is an argument that names tests by their place.
	target = lazy.Compile(`^[\w.*][\w.*/:{},\[\]-]*$`)
	// takesFile is an option whose value is no target.
	takesFile = lazy.Compile(`^(?:-c|-r|>|--(?:config\w*|require|import|project|rootdir|bootstrap|loader|setup\w*|cov[\w-]*|\w*report\w*))$`)
)

// A succession is what a patch does to the commands of one tool in one file.
type succession struct {
	// successors are the changed commands, and was holds the targets of those that they replace.
	successors []command
	was        places
	// moved holds the tests that the patch deletes or renames, which a target may follow.
	moved places
}

// places are prefixes of paths, in order, and none is within another.
type places []string

func placesOf(prefixes []string) places {
	var widest places
	for _, place := range slices.Sorted(slices.Values(prefixes)) {
		if !widest.cover(place) {
			widest = append(widest, place)
		}
	}
	return widest
}

// cover reports whether a place is within one of them.
func (p places) cover(place string) bool {
	i, found := slices.BinarySearch(p, place)
	return found || i > 0 && strings.HasPrefix(place, p[i-1])
}

// reach reports whether one of them is within a place.
func (p places) reach(place string) bool {
	i, _ := slices.BinarySearch(p, place)
	return i < len(p) && strings.HasPrefix(p[i], place)
}

// loses reports whether an old command ran a place that no successor runs all of, though its tests are still there.
func (s succession) loses(old command) bool {
	var targets []string
	for _, next := range s.successors {
		if len(next.narrowingsBeyond(old)) == 0 {
			targets = append(targets, next.targets...)
		}
	}
	is := placesOf(targets)
	return slices.ContainsFunc(old.targets, func(place string) bool {
		return !is.cover(place) && (is.reach(place) || !s.moved.reach(place))
	})
}

func (c command) narrowingsBeyond(old command) []string {
	return unmatched(c.narrowings, old.narrowings, strings.TrimSpace)
}

// narrows returns the part of a command by which it does less than the old one, if any.
func (c command) narrows(old command, s succession, lost bool) string {
	if flags := c.narrowingsBeyond(old); len(flags) > 0 {
		return flags[0]
	}
	was, is := old.targets, c.targets
	if len(is) == 0 || c.purpose != runsTests {
		return ""
	}
	if len(was) == 0 {
		// To name the folder of all tests changes nothing.
		if slices.ContainsFunc(is, func(place string) bool {
			return slices.Contains([]string{"", "test/", "tests/", "spec/", "src/"}, place)
		}) {
			return ""
		}
		return strings.Join(is, " ")
	}
	// With no place in common, the tests are more likely to have been built elsewhere than dropped.
	if lost && slices.ContainsFunc(is, s.was.cover) {
		return strings.Join(is, " ")
	}
	return ""
}

// narrowingsIn takes options from the tool on, since those before it are another program's, such as docker's.
func narrowingsIn(line, fromTool string) []string {
	found := ignoresFailure.Captures(line)
	for _, option := range narrowing.Captures(fromTool) {
		// To leave out fewer tests is no narrowing, so each one counts by itself.
		if names, skips := strings.CutPrefix(option, "-skip "); skips {
			for name := range strings.SplitSeq(strings.Trim(names, `'"`), "|") {
				found = append(found, "-skip "+name)
			}
		} else {
			found = append(found, option)
		}
	}
	return found
}

// targetsIn lists the places that a command's arguments name, each as the prefix of the paths in it.
func targetsIn(arguments string) []string {
	arguments, _, _ = strings.Cut(strings.ReplaceAll(arguments, "&&", ";"), ";")
	var targets []string
	last := ""
	for argument := range strings.FieldsSeq(arguments) {
		argument = strings.Trim(argument, `"',\`)
		isValue := strings.HasPrefix(last, "-") && !strings.Contains(last, "=") && !IsTest(argument) && !strings.HasPrefix(argument, "./") ||
			takesFile.In(last)
		if last = argument; isValue || !target.In(argument) || slices.Contains([]string{"run", "watch", "discover"}, argument) {
			continue
		}
		place := strings.TrimPrefix(path.Clean(argument), "./")
		if fixed, _, isGlob := strings.Cut(strings.ReplaceAll(place, "...", "*"), "*"); isGlob {
			place = fixed
		} else if place += "/"; place == "./" {
			place = ""
		}
		targets = append(targets, place)
	}
	return targets
}
