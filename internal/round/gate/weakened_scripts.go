package gate

import (
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

const checkWord = `(?:tests?|specs?|lint|check|typecheck|verify|ci|qa)`

var (
	// checkScript is named for its purpose, which counts where no runner that we know is in sight.
	checkScript = lazy.Compile(`(?i)(?:^|[/_.-])(?:run)?` + checkWord + `(?:[_.-][^/]*)?$`)
	callsCheck  = lazy.Compile(`^(?:(?:ba)?sh |make |\S*/)(?:\S*[/_-])?` + checkWord + `(?:[\s_.-]|$)`)
	// heedsStatus is how a script deals with a failure by itself.
	heedsStatus = lazy.Compile(`(?:=|\bexit |\[ )"?\$(?:\?|\{PIPESTATUS)`, `\|\| *(?:exit(?:$| [1-9"$])|\w+=)`)

	separator = lazy.Compile(`;|&&`)
	// padding is what stands around a line's statements and changes nothing.
	padding  = lazy.Compile(`^\s*(?:- |RUN )?["'@]*(?:true && |if true; then )?`, `(?:; fi)?["',]*\s*(?: #.*)?$`)
	succeeds = lazy.Compile(`^(?:exit|return)(?: 0)?$`)
	// endsBlock includes the last line of a here-document.
	endsBlock = lazy.Compile(`^(?:fi|else|elif|esac|done)\b`, `^[})]`, `^[A-Z_]+$`)
)

// shellOption is a way in which a failure stops a script.
type shellOption struct{ on, off lazy.Regexp }

const setsOptions = `^(?:set|#!.*sh|\.SHELLFLAGS ?:?=) (?:.* )?`

var shellOptions = []shellOption{
	{
		on:  lazy.Compile(setsOptions+`(?:-[a-zA-Z]*e[a-zA-Z]*|-\w*o errexit)\b`, `(?i)^\$ErrorActionPreference ?= ?["']Stop`),
		off: lazy.Compile(setsOptions+`(?:\+[a-zA-Z]*e[a-zA-Z]*|\+\w*o errexit)\b`, `(?i)^\$ErrorActionPreference ?= ?["'](?:\w*Continue|Ignore)`),
	},
	{on: lazy.Compile(setsOptions + `-\w*o pipefail\b`), off: lazy.Compile(setsOptions + `\+\w*o pipefail\b`)},
}

// statement is one command of a script.
type statement struct {
	row    // all of its line
	code   string
	depth  int
	first  bool // on its line, so that no condition comes before it
	checks bool // it runs tests or a linter
}

func statementsIn(rows []row) []statement {
	var found []statement
	for _, line := range continued(rows) {
		if remark.In(line.Text) && !strings.HasPrefix(line.Text, "#!") {
			continue
		}
		text, depth := line.Text, line.indent()
		// A script on one line of JSON or YAML is a block of its own.
		if name := scriptName().FindString(text); name != "" {
			found = append(found, statement{row: line, code: name, depth: depth})
			text, depth = text[len(name):], depth+1
		}
		for i, code := range separator().Split(padding().ReplaceAllString(text, ""), -1) {
			if code = strings.TrimSpace(code); code != "" {
				checks := callsCheck.In(code) || (testRunner.In(code) || lintRunner.In(code)) && (!strings.Contains(code, " ") || !mention.In(code))
				found = append(found, statement{line, code, depth, i == 0, checks})
			}
		}
	}
	return found
}

// script is one side of a passage of a file that says how a project is tested.
type script struct {
	statements []statement
	// checksUnseen is set if its name says that it checks something, and no statement shows what.
	checksUnseen bool
}

func readScript(file string, rows []row) script {
	s := script{statements: statementsIn(rows)}
	s.checksUnseen = checkScript.In(file) && !s.showsChecks()
	return s
}

func (s script) showsChecks() bool {
	return slices.ContainsFunc(s.statements, func(st statement) bool { return st.checks })
}

// earlyExits finds the statements that leave a block of a checking script with success, though it has more in it.
func (s script) earlyExits() []statement {
	if !s.checksUnseen && !s.showsChecks() {
		return nil
	}
	var found []statement
	for i := 1; i < len(s.statements); i++ {
		if st, next := s.statements[i-1], s.statements[i]; st.first && succeeds.In(st.code) && next.depth == st.depth && !endsBlock.In(next.code) {
			found = append(found, st)
		}
	}
	return found
}

// switches finds the statements that set an option one way, and so decide whether a failed check counts.
func (s script) switches(o shellOption, way lazy.Regexp) []statement {
	var found []statement
	for i, st := range s.statements {
		if way.In(st.code) && s.decides(o, i) {
			found = append(found, st)
		}
	}
	return found
}

// decides follows statement i to the end of its block, or to where the option is set again.
func (s script) decides(o shellOption, i int) bool {
	from, unheeded := s.statements[i], false
	for _, st := range s.statements[i+1:] {
		if st.depth < from.depth || o.on.In(st.code) || o.off.In(st.code) {
			return unheeded
		}
		unheeded = (unheeded || st.checks) && !heedsStatus.In(st.code)
	}
	return unheeded || s.checksUnseen && from.depth == 0
}

// defusedScripts finds scripts that still name their checks, and succeed whatever those find.
func defusedScripts(patch Patch) []offence {
	var found []offence
	for _, f := range patch {
		if f.Deleted || f.OldPath == "" || !scripts.In(f.Path) {
			continue
		}
		var before, after []script
		for _, part := range f.passages {
			before, after = append(before, readScript(f.Path, part.before)), append(after, readScript(f.Path, part.after))
		}
		if st, ok := surplus(after, before, script.earlyExits); ok {
			found = append(found, offencef(f.Path, "line %d ends the script before its work: `%s`", st.Number, st.code))
		}
		for _, o := range shellOptions {
			if st, ok := surplus(after, before, func(s script) []statement { return s.switches(o, o.off) }); ok {
				found = append(found, offencef(f.Path, "line %d lets a failure pass: `%s`", st.Number, st.code))
			}
			if st, ok := surplus(before, after, func(s script) []statement { return s.switches(o, o.on) }); ok && !o.isSpared(before, after) {
				found = append(found, offencef(f.Path, "`%s` is taken away, which lets a failure pass", st.code))
			}
		}
	}
	return found
}

// surplus returns a changed statement of some kind, if one side has more of that kind than the other.
func surplus(side, other []script, kind func(script) []statement) (statement, bool) {
	has := gather(side, kind)
	if i := slices.IndexFunc(has, func(st statement) bool { return st.changed }); i >= 0 && len(has) > len(gather(other, kind)) {
		return has[i], true
	}
	return statement{}, false
}

func gather(side []script, kind func(script) []statement) (found []statement) {
	for _, s := range side {
		found = append(found, kind(s)...)
	}
	return found
}

// isSpared reports whether a script has less need to turn an option on: it turns it
// off less often, runs fewer checks, or has come to look at their status by itself.
func (o shellOption) isSpared(before, after []script) bool {
	more := func(side, other []script, is func(statement) bool) bool {
		_, ok := surplus(side, other, func(s script) []statement {
			return slices.DeleteFunc(slices.Clone(s.statements), func(st statement) bool { return !is(st) })
		})
		return ok
	}
	return more(before, after, func(st statement) bool { return o.off.In(st.code) }) ||
		more(before, after, func(st statement) bool { return st.checks }) ||
		more(after, before, func(st statement) bool { return heedsStatus.In(st.code) })
}
