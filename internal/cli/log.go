package cli

import (
	"context"
	"log/slog"
	"slices"
	"strings"
	"sync"

	"github.com/org/pr-autopilot/internal/pilot"
	"github.com/org/pr-autopilot/internal/text"
)

// logHandler writes each record as one plain line, redacted and defused.
type logHandler struct {
	secrets *text.Secrets
	lowest  slog.Level
	emit    func(slog.Level, text.Safe)
	mu      *sync.Mutex
	attrs   []slog.Attr
}

func newLogger(secrets *text.Secrets, lowest slog.Level, emit func(slog.Level, text.Safe)) *slog.Logger {
	return slog.New(logHandler{secrets: secrets, lowest: lowest, emit: emit, mu: &sync.Mutex{}})
}

func (h logHandler) Enabled(_ context.Context, level slog.Level) bool { return level >= h.lowest }

func (h logHandler) Handle(_ context.Context, r slog.Record) error {
	words := []string{r.Message}
	r.AddAttrs(h.attrs...)
	r.Attrs(func(a slog.Attr) bool {
		words = append(words, a.String())
		return true
	})
	h.mu.Lock()
	defer h.mu.Unlock()
	h.emit(r.Level, text.Log(h.secrets.Redact(strings.Join(words, " "))))
	return nil
}

func (h logHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	h.attrs = append(slices.Clip(h.attrs), attrs...)
	return h
}

func (h logHandler) WithGroup(string) slog.Handler { return h }

// logger prints what is worth a person's notice, and with --verbose all the rest.
func (t *terminal) logger() *slog.Logger {
	return t.loggerFrom(pilot.LevelNotice, func(line string) { t.note("%s", line) })
}

func (t *terminal) loggerFrom(lowest slog.Level, show func(string)) *slog.Logger {
	if t.verbose {
		lowest = slog.LevelDebug
	}
	return newLogger(t.secrets, lowest, func(level slog.Level, line text.Safe) {
		if level >= slog.LevelWarn {
			show(yellow("warning: ") + line.String())
		} else {
			show(faint(line.String()))
		}
	})
}
