package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/setup"
	"github.com/org/pr-autopilot/internal/setup/importer"
	"github.com/org/pr-autopilot/internal/setup/settings"
)

// configFile is a config, as it is written and as it is read.
type configFile struct {
	text   string
	config config.Config
}

// chooseConfig leaves a config that is there as it is, unless a flag is about it and the user lets it be replaced.
func (in *initializer) chooseConfig(ctx context.Context) (configFile, error) {
	data, err := fs.ReadFile(in.survey.Checkout, in.configPath)
	if errors.Is(err, fs.ErrNotExist) {
		return in.draftConfig(ctx)
	} else if err != nil {
		return configFile{}, err
	}
	cfg, broken := parseConfig(in.configPath, data)
	existing := configFile{string(data), cfg}
	if !slices.ContainsFunc([]string{"from", "qa", "label", "reviewer", "suggest"}, in.flags.Changed) {
		if broken != nil {
			return configFile{}, broken
		}
		_, qa := setup.Scripts(cfg, in.survey.Scripts)
		return existing, in.ask(ctx, qa, in.credentialQuestions())
	}
	draft, err := in.draftConfig(ctx)
	if err != nil || draft.text == existing.text {
		return draft, err
	}
	if replace, err := in.mayReplace(ctx, in.configPath); replace || err != nil {
		return draft, err
	}
	return existing, broken
}

// draftConfig makes a config of what was found, what was carried over and what the user says.
func (in *initializer) draftConfig(ctx context.Context) (configFile, error) {
	base, err := in.carryOver()
	if err != nil {
		return configFile{}, err
	}
	in.answers.Propose(in.survey, base)
	if err := in.ask(ctx, in.answers.QA, append(in.configQuestions(), in.credentialQuestions()...)); err != nil {
		return configFile{}, err
	}
	text, cfg, err := in.answers.Over(base).File()
	return configFile{text, cfg}, err
}

// carryOver imports the file that --from names, or else one that the checkout has.
func (in *initializer) carryOver() (settings.Settings, error) {
	file := in.from
	if found, ok := importer.Find(in.survey.Checkout); file == "" && ok {
		file = filepath.Join(in.root, found)
	}
	if file == "" {
		return nil, nil
	}
	data, err := in.read(file, importer.MaxSize)
	if err != nil {
		return nil, err
	}
	folder, _ := filepath.Abs(in.root)
	result, err := importer.Import(file, data, importer.Project{
		Name:  cmp.Or(in.survey.Repository.Name, strings.Join(in.repos, ""), in.Getenv("GH_REPO"), filepath.Base(folder)),
		Files: in.survey.Checkout, User: in.survey.Repository.Viewer.Login, Detached: in.print && in.from != "",
	})
	if in.notes = result.Notes; err == nil && !in.asJSON {
		in.printNotes(file, result)
	}
	return result.Settings, err
}

func (in *initializer) printConfig() error {
	base, err := in.carryOver()
	if err != nil {
		return err
	}
	if in.from == "" {
		in.answers.Propose(in.survey, base)
	}
	text, _, err := in.answers.Over(base).File()
	switch {
	case err != nil:
	case in.asJSON:
		err = printJSON(in.Out, struct {
			Config string          `json:"config"`
			Notes  []importer.Note `json:"notes"`
		}{text, orEmpty(in.notes)})
	default:
		_, err = fmt.Fprint(in.Out, text)
	}
	return err
}
