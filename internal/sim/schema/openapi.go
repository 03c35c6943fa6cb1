package schema

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/org/pr-autopilot/internal/sim/cache"
)

// REST returns GitHub's OpenAPI description, cut down to the requests of the given operations. The whole of it takes
// seconds to load; the cut is cached.
func REST(operationIDs []string) (*openapi3.T, error) {
	ids := slices.Sorted(slices.Values(operationIDs))
	name := fmt.Sprintf("cut-%.8x.json", sha256.Sum256([]byte(strings.Join(ids, " "))))
	data, err := cache.File(cacheName(openAPIPackage, name), func() ([]byte, error) {
		whole, err := published(openAPIPackage, "generated/api.github.com.json")
		if err != nil {
			return nil, err
		}
		return cut(whole, ids)
	})
	if err != nil {
		return nil, err
	}
	return openapi3.NewLoader().LoadFromData(data)
}

type description struct {
	OpenAPI    string                                `json:"openapi"`
	Info       json.RawMessage                       `json:"info"`
	Paths      map[string]map[string]operation       `json:"paths"`
	Components map[string]map[string]json.RawMessage `json:"components"`
}

type operation struct {
	ID          string          `json:"operationId"`
	Parameters  json.RawMessage `json:"parameters,omitempty"`
	RequestBody json.RawMessage `json:"requestBody,omitempty"`
}

var reference = regexp.MustCompile(`"#/components/([^/"]+)/([^/"]+)"`)

func cut(data []byte, ids []string) ([]byte, error) {
	var whole description
	if err := json.Unmarshal(data, &whole); err != nil {
		return nil, fmt.Errorf("parse %s: %w", openAPIPackage, err)
	}
	part := description{
		OpenAPI:    whole.OpenAPI,
		Info:       whole.Info,
		Paths:      map[string]map[string]operation{},
		Components: map[string]map[string]json.RawMessage{},
	}
	missing := slices.Clone(ids)
	for path, methods := range whole.Paths {
		for method, op := range methods {
			if slices.Contains(ids, op.ID) {
				missing = slices.DeleteFunc(missing, func(id string) bool { return id == op.ID })
				put(part.Paths, path, method, op)
				part.copyReferences(whole, op.Parameters)
				part.copyReferences(whole, op.RequestBody)
			}
		}
	}
	if len(missing) > 0 {
		return nil, fmt.Errorf("%s has no operation %s", openAPIPackage, strings.Join(missing, ", "))
	}
	return json.Marshal(part)
}

// copyReferences copies every component that text refers to, directly or not.
func (d description) copyReferences(whole description, text json.RawMessage) {
	for _, match := range reference.FindAllStringSubmatch(string(text), -1) {
		kind, name := match[1], match[2]
		if d.Components[kind][name] == nil {
			put(d.Components, kind, name, whole.Components[kind][name])
			d.copyReferences(whole, whole.Components[kind][name])
		}
	}
}

func put[V any](m map[string]map[string]V, outer, inner string, value V) {
	if m[outer] == nil {
		m[outer] = map[string]V{}
	}
	m[outer][inner] = value
}
