package config

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"
)

func TestSchemaAgreesWithParse(t *testing.T) {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(Schema()))
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("schema.json", document); err != nil {
		t.Fatal(err)
	}
	schema, err := compiler.Compile("schema.json")
	if err != nil {
		t.Fatal(err)
	}
	defaults, err := json.Marshal(Default())
	if err != nil {
		t.Fatal(err)
	}

	for file, valid := range map[string]bool{
		string(defaults):                       true,
		"":                                     true,
		"limits:\nqa: [a, b]\nsetup: true":     true,
		"limits: {hold: 2d, dailyBudget: $5}":  true,
		"reviewers: [greptile]":                true,
		"reviewers: {name: greptile}":          true,
		"sandbox: {mode: false, env: {A: 1}}":  true,
		"commit: {signoff: yes}":               true,
		"lable: a":                             false,
		"resolve: bot":                         false,
		"limits: {rounds: -1}":                 false,
		"limits: {hold: 10}":                   false,
		"limits: {dailyBudget: 0}":             false,
		"reviewers: [{name: greptile, x: 1}]":  false,
		"sandbox: {ports: [0], env: {a-b: 1}}": false,
	} {
		var value any
		if err := yaml.Unmarshal([]byte(file), &value); err != nil {
			t.Fatal(err)
		}
		_, parseErr := Parse("f", []byte(file), parsers)
		if schemaErr := schema.Validate(value); (schemaErr == nil) != valid || (parseErr == nil) != valid {
			t.Errorf("%q: want valid = %v; the schema says %v, and Parse says %v", file, valid, schemaErr, parseErr)
		}
	}
}
