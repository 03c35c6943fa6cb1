package sandbox_test

import (
	"context"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/org/pr-autopilot/internal/round/machine"
	"github.com/org/pr-autopilot/internal/round/sandbox"
)

// withPrograms makes a directory of shell scripts, in which each knows that directory as $bin.
func withPrograms(t *testing.T, scripts map[string]string) string {
	t.Helper()
	bin := t.TempDir()
	for name, script := range scripts {
		must(t, os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\nbin="+bin+"\n"+script+"\n"), 0o755))
	}
	return bin
}

func TestEnsureInstallsBubblewrapWithApt(t *testing.T) {
	bubblewrap, err := exec.LookPath("bwrap")
	must(t, err)
	const (
		install = "-o DPkg::Lock::Timeout=120 install -y -qq --no-install-recommends bubblewrap\n"
		retry   = install + "update -qq\n" + install
	)
	succeed := "/bin/ln -s " + bubblewrap + " $bin/bwrap"
	tests := []struct{ name, apt, calls, failure string }{
		{"at once", succeed, install, ""},
		{"after updating stale lists", `if [ $1 = update ]; then : > $bin/fresh; else [ -e $bin/fresh ] && ` + succeed + "; fi", retry, ""},
		{"or says why not", "echo 'E: Unable to locate package'; exit 100", retry, "E: Unable to locate package"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			bin := withPrograms(t, map[string]string{"apt-get": `echo "$*" >> $bin/calls; ` + tt.apt, "sudo": `shift; exec "$@"`})
			path, err := sandbox.Ensure(t.Context(), machine.Environ{"PATH=" + bin}, slog.New(slog.DiscardHandler))

			if calls, _ := os.ReadFile(filepath.Join(bin, "calls")); string(calls) != tt.calls {
				t.Errorf("apt-get was called as:\n%swant:\n%s", calls, tt.calls)
			}
			if tt.failure == "" && (err != nil || path != filepath.Join(bin, "bwrap")) {
				t.Errorf("got %q, %v", path, err)
			}
			if tt.failure != "" && (err == nil || !strings.Contains(err.Error(), tt.failure)) {
				t.Errorf("got %v, want %q in it", err, tt.failure)
			}
		})
	}
}

func TestEnsureSaysHowToGetBubblewrap(t *testing.T) {
	_, err := sandbox.Ensure(t.Context(), machine.Environ{"PATH=" + t.TempDir()}, slog.New(slog.DiscardHandler))
	if err == nil || !strings.Contains(err.Error(), "install the package `bubblewrap`") {
		t.Errorf("got %v", err)
	}
}

func TestEnsureIsNotCutShortAsBubblewrapStarts(t *testing.T) {
	for delay := time.Duration(0); delay < 5*time.Millisecond; delay += 100 * time.Microsecond {
		ctx, cancel := context.WithTimeout(t.Context(), delay)
		_, err := sandbox.Ensure(ctx, os.Environ(), slog.Default())
		cancel()
		must(t, err)
	}
}
