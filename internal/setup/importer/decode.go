package importer

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/tailscale/hujson"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/org/pr-autopilot/internal/config"
)

// MaxSize is far more than any such file has.
const MaxSize = 128 << 10

// decode takes JSON with comments and trailing commas, or else YAML.
func decode(file string, data []byte) (map[string]any, error) {
	if len(data) > MaxSize {
		return nil, fmt.Errorf("it is over %d KiB; copy the tool's own settings into a smaller file, and name that with --from", MaxSize>>10)
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	var top any
	switch start, ext := bytes.TrimSpace(data), filepath.Ext(file); {
	case len(start) == 0:
		err = errors.New("it is empty, so there is nothing to carry over")
	case bytes.HasPrefix(start, []byte("```")):
		err = errors.New("it starts with ```; remove the Markdown fence")
	case ext != ".yaml" && ext != ".yml" && (start[0] == '{' || start[0] == '/'):
		top, err = decodeJSON(data)
	default:
		top, err = decodeYAML(data)
	}
	fields, isSection := top.(map[string]any)
	if err == nil && top != nil && !isSection {
		err = errors.New("it does not hold keys and values")
	}
	return fields, err
}

func decodeJSON(data []byte) (top any, err error) {
	// A comment on the last line needs its line break.
	if data, err = hujson.Standardize(append(data, '\n')); err != nil {
		return nil, errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
	}
	err = json.Unmarshal(data, &top)
	return top, err
}

func decodeYAML(data []byte) (top any, err error) {
	var document yaml.Node
	if err := yaml.Unmarshal(data, &document); err != nil {
		line, message := config.ExplainYAML(data, err)
		return nil, fmt.Errorf("line %d: %s", line, message)
	}
	err = document.Decode(&top)
	return top, err
}
