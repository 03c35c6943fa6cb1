package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/term"
	"github.com/spf13/pflag"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/text"
)

// terminal is what the commands for people share: the common flags, and how to speak to whoever ran them.
type terminal struct {
	Process
	repos      []string
	configPath string
	verbose    bool

	secrets *text.Secrets
}

func (t *terminal) addFlags(flags *pflag.FlagSet) {
	flags.StringSliceVarP(&t.repos, "repo", "R", nil, "the repository, as `[HOST/]OWNER/NAME`, if not that of the current folder")
	flags.StringVar(&t.configPath, "config", config.Path, "the config's `PATH` in the repository")
	flags.BoolVar(&t.verbose, "verbose", false, "say what is being done")
}

// width is that of the terminal which a stream is, or zero for a file or a pipe.
func width(stream any) int {
	file, ok := stream.(interface{ Fd() uintptr })
	if !ok || !term.IsTerminal(file.Fd()) {
		return 0
	}
	if columns, _, _ := term.GetSize(file.Fd()); columns > 0 {
		return columns
	}
	return 80
}

// say prints a line of the result, and note one about it. Colours are dropped where they are not wanted.
func (t *terminal) say(format string, args ...any)  { t.println(t.Out, format, args...) }
func (t *terminal) note(format string, args ...any) { t.println(t.ErrOut, format, args...) }

func (t *terminal) println(to io.Writer, format string, args ...any) {
	_, _ = fmt.Fprintf(colorprofile.NewWriter(to, t.Environ), format+"\n", args...)
}

// plain makes other people's words fit for a terminal.
func (t *terminal) plain(s string) string { return text.Log(t.secrets.Redact(s)).String() }

// oneLine does so for a cell or a log, where a tab or a line break would start another.
func (t *terminal) oneLine(s string) string { return strings.Join(strings.Fields(t.plain(s)), " ") }

// indented wraps text to the terminal, if the result goes to one.
func (t *terminal) indented(indent, s string) string {
	if columns := width(t.Out); columns > 0 {
		s = lipgloss.Wrap(s, columns-len(indent), "")
	}
	return indent + strings.ReplaceAll(s, "\n", "\n"+indent)
}

func printJSON[T any](out io.Writer, value T) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// done says what was done, unless it failed.
func (t *terminal) done(err error, format string, args ...any) error {
	if err == nil {
		t.say("%s", t.oneLine(fmt.Sprintf(format, args...)))
	}
	return err
}

// printCommand keeps a command fit for pasting: it is never wrapped, and a here-document stays at the margin, as its end must.
func (t *terminal) printCommand(indent, command string) {
	if strings.Contains(command, "<<") {
		indent = ""
	}
	for line := range strings.SplitSeq(t.plain(command), "\n") {
		t.say("%s%s", indent, cyan(line))
	}
}

// orEmpty makes a list that JSON shows as [], and never as null.
func orEmpty[T any](list []T) []T { return append([]T{}, list...) }
