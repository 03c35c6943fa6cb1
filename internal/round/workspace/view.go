package workspace

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// View is the git directory that commands in the work tree find. It borrows our objects,
// and we never run git in it, so setup may install its hooks there to no effect.
func (w *Workspace) View() string { return filepath.Join(w.WorkTree, ".git") }

// publish brings the view up to date.
func (w *Workspace) publish() error {
	if err := w.root.MkdirAll(".git", 0o755); err != nil {
		return err
	}
	view, err := w.root.OpenRoot(".git")
	if err != nil {
		return err
	}
	defer view.Close()

	files := map[string]string{
		"objects/info/alternates":  "../../../git/objects\n",
		"refs/heads/" + headBranch: string(w.Head) + "\n",
		"refs/heads/" + baseBranch: string(w.Base) + "\n",
	}
	if w.merging {
		files["MERGE_HEAD"] = string(w.Base) + "\n"
	}
	for _, name := range []string{"index", "shallow"} {
		if files[name], err = w.readGitFile(name); err != nil {
			return err
		}
	}
	err = initRepository(view)
	for name, content := range files {
		if content != "" {
			err = errors.Join(err, replaceFile(view, name, content))
		}
	}
	// Git trusts the index only about files that are older than it.
	if info, statErr := os.Stat(filepath.Join(w.GitDir, "index")); statErr == nil {
		err = errors.Join(err, view.Chtimes("index", info.ModTime(), info.ModTime()))
	}
	if err != nil {
		return fmt.Errorf("prepare the work tree's .git: %w", err)
	}
	return nil
}
