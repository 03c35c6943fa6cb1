package world

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/sim/model"
)

// Bare times Claude Code alone, with no sandbox, as it has again the world's
// first conversation, in the files of a commit. It is the floor under a round.
func (w *World) Bare(ctx context.Context, commit string) (time.Duration, error) {
	home, err := os.MkdirTemp(w.dir, "bare-home-")
	if err != nil {
		return 0, err
	}
	tree, err := os.MkdirTemp(w.dir, "bare-tree-")
	if err == nil {
		err = w.Git.Export(commit, tree)
	}
	if err != nil {
		return 0, err
	}
	server := model.Start(model.Credentials{APIKey: APIKey})
	defer server.Close()
	server.Repeat(w.Model.Repertoire())

	const tools = "Bash,Read,Edit,Write"
	cmd := exec.CommandContext(ctx, w.product.Claude, "-p", "--output-format", "stream-json", "--verbose",
		"--setting-sources", "", "--strict-mcp-config", "--safe-mode", "--disable-slash-commands", "--no-session-persistence",
		"--tools", tools, "--permission-mode", "dontAsk", "--allowedTools", tools, "--model", "sonnet", "--json-schema", `{"type":"object"}`)
	cmd.Dir, cmd.Stdin = tree, strings.NewReader(w.Model.Requests()[0].UserText())
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TMPDIR=" + home, "ANTHROPIC_BASE_URL=" + server.URL(), "ANTHROPIC_API_KEY=" + APIKey,
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "CLAUDE_CODE_DISABLE_ATTACHMENTS=1",
	}
	started := time.Now()
	_, err = output(cmd)
	took := time.Since(started)
	if got, want := len(server.Requests()), len(w.Model.Requests()); err == nil && (got != want || len(server.Failures()) > 0) {
		err = fmt.Errorf("alone, Claude Code made %d requests in place of %d: %v", got, want, server.Failures())
	}
	return took, err
}
