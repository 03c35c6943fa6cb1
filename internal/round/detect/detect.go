// Package detect works out how a project is set up and tested, from its lock files and manifests.
// It is pure: it reads only the file system that it is handed, and imports nothing of ours.
package detect

import (
	"io"
	"io/fs"
	"slices"
	"strings"
)

const maxManifestSize = 1 << 20

// Plan holds shell commands, each of which starts with the program that it needs.
type Plan struct {
	Setup []string
	QA    []string
}

// A Script is what runs as setup or as QA.
type Script struct {
	Text     string // empty if there is none
	Detected bool
}

// Under returns the scripts that a round runs: those that are configured, or else the plan's own.
func (p Plan) Under(setup, qa string) (Script, Script) {
	choose := func(configured string, detected []string) Script {
		if text := strings.TrimSpace(configured); text != "" {
			return Script{Text: text}
		}
		return Script{Text: strings.Join(detected, "\n"), Detected: true}
	}
	return choose(setup, p.Setup), choose(qa, p.QA)
}

// Project looks at the top directory. A project in several languages gets the commands of each.
func Project(files fs.FS) Plan {
	var plan Plan
	p := project{files}
	for _, ecosystem := range []func(project) Plan{node, golang, rust, python, java} {
		found := ecosystem(p)
		plan.Setup, plan.QA = append(plan.Setup, found.Setup...), append(plan.QA, found.QA...)
	}
	// Beside a language's own tool, make's targets often want Docker or tools that nothing installed.
	if len(plan.QA) == 0 {
		plan.QA = makeTarget(p)
	}
	return plan
}

type project struct{ files fs.FS }

func (p project) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, err := fs.Stat(p.files, name)
		return err == nil
	})
}

// read takes a file that cannot be read for an empty one.
func (p project) read(names ...string) string {
	var all strings.Builder
	for _, name := range names {
		if info, err := fs.Stat(p.files, name); err != nil || !info.Mode().IsRegular() {
			continue // opening a pipe would block
		}
		if file, err := p.files.Open(name); err == nil {
			_, _ = io.Copy(&all, io.LimitReader(file, maxManifestSize))
			_ = file.Close()
			all.WriteByte('\n')
		}
	}
	return all.String()
}
