package gate

import (
	"path"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

var (
	// narrowing captures what leaves tests out, or hides their failure.
	narrowing = lazy.Compile(
		`\s(-(?:run|skip|short|k|t|g|x test|x check|Dtest|DskipTests|DskipITs|Dmaven\.test\.(?:skip|failure\.ignore)))(?:[\s="']|$)`, `pytest\b.*\s(-m) `,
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

// narrows returns the part of a command by which it does less than the old one, if any.
func (c command) narrows(old command) string {
	if flags := unmatched(c.narrowings, old.narrowings, strings.TrimSpace); len(flags) > 0 {
		return flags[0]
	}
	was, is := old.targets, c.targets
	if len(is) == 0 || c.purpose != runsTests {
		return ""
	}
	covered := func(place string) bool {
		return slices.ContainsFunc(is, func(wider string) bool { return strings.HasPrefix(place, wider) })
	}
	within := func(place string) bool {
		return slices.ContainsFunc(was, func(wider string) bool { return strings.HasPrefix(place, wider) })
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
	if !all(was, covered) && all(is, within) {
		return strings.Join(is, " ")
	}
	return ""
}

// narrowingsIn takes options from the tool on, since those before it are another program's, such as docker's.
func narrowingsIn(line, fromTool string) []string {
	return append(narrowing.Captures(fromTool), ignoresFailure.Captures(line)...)
}

// targetsIn lists the places that a command's arguments name, each as the prefix of the paths in it.
func targetsIn(arguments string) []string {
	arguments, _, _ = strings.Cut(strings.ReplaceAll(arguments, "&&", ";"), ";")
	var places []string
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
		places = append(places, place)
	}
	return places
}
