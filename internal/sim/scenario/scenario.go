// Package scenario plays stories that are written as text files: what people and bots do, what the model says, and
// what must be true afterwards. It owns the language, which docs/scenarios.md describes. It may import the rest of the
// simulator.
package scenario

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/model"
	"github.com/org/pr-autopilot/internal/sim/world"
)

// Find lists the scenarios in the given files and folders. Finding none in one of them is an error.
func Find(paths ...string) ([]string, error) {
	var files []string
	for _, root := range paths {
		before := len(files)
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && filepath.Ext(path) == ".txtar" && entry.Name() != sharedFixtures {
				files = append(files, path)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
		if len(files) == before {
			return nil, fmt.Errorf("%s holds no scenario; a scenario is a .txtar file", root)
		}
	}
	return files, nil
}

// A Player plays scenarios against one product.
type Player struct {
	Product world.Product
	// OnEntry hears the conversation as it happens, and OnJob each run of the product as it ends. Both may be nil.
	OnEntry func(forge.Entry)
	OnJob   func(*world.Job)
	// Engine, if set, runs each job in place of the bare binary.
	Engine *world.Engine
	// Gauge, if set, applies from the story's `measure` line on.
	Gauge *world.Gauge
	// LiveKey, if set, is for the real model. What a story scripts for the model, and expects, is then passed over.
	LiveKey string
}

// A Result is how a scenario ended.
type Result struct {
	// Failure names the line that failed and says why. It is "" for a pass.
	Failure    string
	Jobs       []*world.Job
	Transcript []forge.Entry
	// Ending is all that people can see at the end, and Repertoire what the model did.
	Ending     string
	Repertoire model.Repertoire
	// Struck names the request that a trial failed. It is "" if the story has no such request.
	Struck   string
	Measured Measured
	// Prompts holds the first request of each conversation with the model.
	Prompts []model.Request
}

// Play plays the scenario in a file. Several may play at once.
func (p Player) Play(ctx context.Context, file string) Result {
	return p.play(ctx, file, func(*story) error { return nil })
}

// play calls prepare just before the first line.
func (p Player) play(ctx context.Context, file string, prepare func(*story) error) Result {
	s := &story{ctx: ctx, file: file}
	t := &harness{}
	t.Run(file, func(t testscript.T) {
		testscript.RunT(t, testscript.Params{
			Files: []string{file},
			Setup: func(env *testscript.Env) error {
				if err := s.begin(p, env.WorkDir); err != nil {
					return err
				}
				return prepare(s)
			},
			Cmds:               s.commands(),
			RequireUniqueNames: true,
		})
	})
	var result Result
	if t.failed {
		result.Failure = t.failure()
	}
	if s.World == nil {
		return result
	}
	result.Ending, result.Repertoire, result.Measured = s.ending(), s.Model.Repertoire(), s.measured()
	if s.struck != nil {
		result.Struck = s.struck()
	}
	closeErr := s.Close()
	if err := errors.Join(s.leftovers(), closeErr); err != nil && !t.failed {
		result.Failure = fmt.Sprintf("%s: %v\n", file, err)
	}
	result.Jobs, result.Transcript = s.Jobs, s.Transcript
	for _, request := range s.Model.Requests() {
		if request.Conversation > len(result.Prompts) {
			result.Prompts = append(result.Prompts, request)
		}
	}
	return result
}
