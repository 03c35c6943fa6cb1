package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"charm.land/lipgloss/v2"
	"charm.land/lipgloss/v2/table"
	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"
)

// board is the status of some repositories.
type board struct {
	*terminal
	remotes []*remote
	asJSON  bool
}

func statusCommand(t *terminal) *cobra.Command {
	var watch bool
	var interval time.Duration
	b := board{terminal: t}
	cmd := &cobra.Command{
		Use:   "status",
		Short: "List every tracked pull request and what blocks it",
		Long: "List every tracked pull request and issue, as it stands now. It writes nothing.\n" +
			"In a pipe, the columns are the name, the state, the title and what blocks, with tabs between.",
		Example: "  pr-autopilot status\n  pr-autopilot status --repo acme/widgets --json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if interval < time.Second {
				return fmt.Errorf("--interval cannot be %s; give a second or more, like 30s", interval)
			}
			names := t.repos
			if len(names) == 0 {
				names = []string{""}
			}
			for _, name := range names {
				r, err := t.connect(cmd.Context(), name)
				if err != nil {
					return err
				}
				b.remotes = append(b.remotes, r)
			}
			if watch {
				return b.watch(cmd.Context(), interval)
			}
			return b.show(cmd.Context())
		},
	}
	cmd.Flags().BoolVar(&b.asJSON, "json", false, "print JSON")
	cmd.Flags().BoolVarP(&watch, "watch", "w", false, "keep the table up to date; in a pipe, print a line for each change")
	cmd.Flags().DurationVar(&interval, "interval", 30*time.Second, "the time between readings, with --watch")
	return cmd
}

func (b board) rows(ctx context.Context) (rows []standing, err error) {
	rows = []standing{}
	for _, r := range b.remotes {
		visits, fault := r.tracked(ctx)
		for _, v := range visits {
			rows = append(rows, standingOf(r.repo.Name, v))
		}
		err = errors.Join(err, fault)
	}
	return rows, err
}

func (b board) show(ctx context.Context) error {
	rows, err := b.rows(ctx)
	switch {
	case err != nil && len(rows) == 0:
	case b.asJSON:
		err = errors.Join(err, printJSON(b.Out, rows))
	default:
		b.print(rows)
	}
	return err
}

func (b board) print(rows []standing) {
	columns := width(b.Out)
	switch {
	case len(rows) == 0:
		b.note("Nothing is tracked. Label a pull request or an issue, or run `pr-autopilot track NUMBER`.")
	case columns == 0:
		for _, s := range rows {
			b.say("%s\t%s\t%s\t%s", s.name(), s.State, b.oneLine(s.Title), b.oneLine(s.Summary))
		}
	default:
		b.say("%s", b.table(rows, columns))
	}
}

// table gives the title a quarter of the width at most, since what blocks matters more.
func (b board) table(rows []standing, columns int) string {
	t := table.New().Headers("ID", "STATE", "TITLE", "WHAT BLOCKS").
		Border(lipgloss.Border{}).BorderTop(false).BorderBottom(false).BorderLeft(false).BorderRight(false).
		BorderHeader(false).BorderColumn(false).Wrap(false).
		StyleFunc(func(row, _ int) lipgloss.Style {
			return lipgloss.NewStyle().PaddingRight(2).Faint(row == table.HeaderRow)
		})
	for _, s := range rows {
		name := s.name()
		if len(b.remotes) == 1 {
			name = strings.TrimPrefix(name, s.Repository)
		}
		t.Row(bold(name), paint(s.State, string(s.State)), ansi.Truncate(b.oneLine(s.Title), columns/4, "…"), b.oneLine(s.Summary))
	}
	lines := strings.Split(t.String(), "\n")
	for i, line := range lines {
		lines[i] = ansi.Truncate(strings.TrimRight(line, " "), columns, "…")
	}
	return strings.Join(lines, "\n")
}
