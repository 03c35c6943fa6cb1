package cli

import (
	"charm.land/lipgloss/v2"

	"github.com/org/pr-autopilot/internal/pull"
)

func green(s string) string  { return lipgloss.NewStyle().Foreground(lipgloss.Green).Render(s) }
func yellow(s string) string { return lipgloss.NewStyle().Foreground(lipgloss.Yellow).Render(s) }
func red(s string) string    { return lipgloss.NewStyle().Foreground(lipgloss.Red).Render(s) }
func cyan(s string) string   { return lipgloss.NewStyle().Foreground(lipgloss.Cyan).Render(s) }
func faint(s string) string  { return lipgloss.NewStyle().Faint(true).Render(s) }
func bold(s string) string   { return lipgloss.NewStyle().Bold(true).Render(s) }

// paint colours words by a phase.
func paint(phase pull.Phase, words string) string {
	switch phase {
	case pull.Ready, pull.Queued, pull.Merged:
		return green(words)
	case pull.NeedsHuman:
		return red(words)
	case pull.Working:
		return cyan(words)
	case pull.Waiting, pull.Held:
		return yellow(words)
	default:
		return faint(words)
	}
}
