package round

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"strings"
)

// Tools keep credentials in small dotfiles, such as .npmrc or .config/pip/pip.conf. Packages lie
// deeper, and must be left alone: not every value in setup-env is too rare to be in one by chance.
const (
	homeSettingsDepth = 3
	maxSettingsSize   = 1 << 20
)

// scrub takes away the files in which setup saved its secrets, before the agent can read them.
func (j *job) scrub(ctx context.Context) error {
	if len(j.SetupEnv) == 0 {
		return nil
	}
	home, err := os.OpenRoot(j.box.Home())
	if err != nil {
		return err
	}
	defer home.Close()
	for _, name := range j.settingsWithSecrets(home.FS(), homeSettingsDepth) {
		j.Log.Info(j.Secrets.Redact("Removing ~/" + name + ", where setup left a secret"))
		if err := home.Remove(name); err != nil {
			return fmt.Errorf("remove a secret that setup left: %w", err)
		}
	}
	return j.work.Revert(ctx, j.settingsWithSecrets(j.work.Files(), 1))
}

// settingsWithSecrets looks in the dotfiles of a directory, and so many levels into its dot-directories.
func (j *job) settingsWithSecrets(files fs.FS, depth int) []string {
	var found []string
	// A directory that cannot be read is no reason to stop looking in the others.
	_ = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, _ error) error {
		switch hidden := strings.HasPrefix(name, "."); {
		case name == ".":
		case entry.IsDir() && (!hidden || strings.Count(name, "/")+1 >= depth):
			return fs.SkipDir
		case hidden && j.holdsSecret(files, name):
			found = append(found, name)
		}
		return nil
	})
	return found
}

func (j *job) holdsSecret(files fs.FS, name string) bool {
	if info, err := fs.Lstat(files, name); err != nil || !info.Mode().IsRegular() || info.Size() > maxSettingsSize {
		return false
	}
	content, err := fs.ReadFile(files, name)
	_, found := j.Secrets.Find(string(content))
	return err == nil && found
}
