// Package actions speaks the protocol of the GitHub Actions runner: inputs,
// outputs, masks, annotations and the job summary. It may import text.
package actions

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/org/pr-autopilot/internal/text"
)

// Runner is the runner, as one step sees it.
type Runner struct {
	Getenv func(string) string
	Out    io.Writer
}

// Input reads an input. A composite action gets none by itself, so action.yml passes each as INPUT_<NAME>.
func (r Runner) Input(name string) string {
	return strings.TrimSpace(r.Getenv("INPUT_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))))
}

// Mask hides a value in the rest of the job's log.
func (r Runner) Mask(secret string) { r.command("add-mask", secret) }

// Warning annotates the run.
func (r Runner) Warning(message text.Safe) { r.command("warning", message.String()) }

// Notice annotates the run.
func (r Runner) Notice(message text.Safe) { r.command("notice", message.String()) }

// Error annotates the run. It does not fail the job; the exit code does.
func (r Runner) Error(message text.Safe) { r.command("error", message.String()) }

// SetOutput sets one of the step's outputs.
func (r Runner) SetOutput(name, value string) error {
	delimiter := rand.Text()
	return r.appendTo("GITHUB_OUTPUT", fmt.Sprintf("%s<<%s\n%s\n%s\n", name, delimiter, value, delimiter))
}

const (
	summaryFile = "GITHUB_STEP_SUMMARY"
	// maxSummary is the size past which the runner drops a step's summary whole.
	maxSummary = 1 << 20
	leftOut    = "_A part of this summary was too large, and is left out._\n\n"
	// summarySlack leaves room to say that.
	summarySlack = 16 << 10
)

// AddSummary adds Markdown to the job summary, unless that would lose what is there already.
func (r Runner) AddSummary(markdown text.Safe) error {
	part, size := markdown.String()+"\n\n", 0
	if info, err := os.Stat(r.Getenv(summaryFile)); err == nil {
		size = int(info.Size())
	}
	if size+len(part) > maxSummary-summarySlack {
		part = leftOut
	}
	return r.appendTo(summaryFile, part)
}

func (r Runner) command(name, data string) {
	_, _ = fmt.Fprintf(r.Out, "::%s::%s\n", name, strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace(data))
}

func (r Runner) appendTo(variable, content string) error {
	file, err := os.OpenFile(r.Getenv(variable), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return fmt.Errorf("open the runner's %s: %w", variable, err)
	}
	_, err = file.WriteString(content)
	return errors.Join(err, file.Close())
}
