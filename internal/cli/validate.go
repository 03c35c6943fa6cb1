package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/reviewer"
)

// maxConfigRead is past the parser's own limit, which words the refusal.
const maxConfigRead = 8 << 20

func validateCommand(t *terminal) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "validate [FILE]",
		Short:   "Check a config file",
		Long:    "Check a config file, offline. It prints nothing if the file is valid. FILE is " + config.Path + " unless given.",
		Example: "  pr-autopilot validate\n  pr-autopilot validate --json draft.yml",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			file, path := t.configPath, t.configPath
			if len(args) > 0 {
				file, path = args[0], args[0]
			} else if filepath.IsLocal(path) {
				path = filepath.Join(t.checkoutRoot(cmd.Context()), path)
			}
			data, err := t.read(path, maxConfigRead)
			if errors.Is(err, fs.ErrNotExist) && len(args) == 0 && file == config.Path {
				_, err = fmt.Fprintf(t.ErrOut, "There is no %s here, so the defaults apply.\n", file)
			}
			if err != nil {
				return err
			}
			cfg, err := parseConfig(file, data)
			if err != nil || !asJSON {
				return err
			}
			return printJSON(t.Out, cfg)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the config with every default filled in")
	return cmd
}

func parseConfig(file string, data []byte) (config.Config, error) {
	return config.Parse(file, data, reviewer.Names())
}
