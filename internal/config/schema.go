package config

import (
	"encoding/json"
	"reflect"
)

type object = map[string]any

// Schema returns the file's JSON Schema, for editors. Parse has the last word:
// it also checks what a schema cannot, such as globs and reviewers' names.
func Schema() []byte {
	schema := new(Config).bind(nil).schema()
	schema["$schema"] = "http://json-schema.org/draft-07/schema#"
	schema["title"] = Path
	data, err := json.MarshalIndent(schema, "", "  ")
	if err != nil {
		panic(err) // it is built from our own tables alone
	}
	return append(data, '\n')
}

func (s section) schema() object {
	properties := object{}
	for _, k := range s.keys {
		// A key that is left empty has its default.
		property := object{"description": k.doc, "anyOf": []object{k.schema(), {"type": "null"}}}
		if k.hasDefault() {
			property["default"] = k.fallback
		}
		properties[k.name] = property
	}
	return object{"type": []string{"object", "null"}, "properties": properties, "additionalProperties": false}
}

// hasDefault is false for a key that is simply empty unless it is set.
func (k key) hasDefault() bool {
	v := reflect.ValueOf(k.fallback)
	return v.IsValid() && (!v.IsZero() || v.Kind() == reflect.Bool || v.CanInt())
}

func oneOrMore(item object) object {
	return object{"anyOf": []object{item, {"type": "array", "items": item}}}
}

func choiceSchema(names []string) object {
	var values []any
	for _, name := range names {
		values = append(values, name)
	}
	for _, on := range []bool{true, false} {
		if switchedTo(on, names, "") != "" {
			values = append(values, on)
		}
	}
	return object{"enum": values}
}

func textSchema() object { return object{"type": []string{"string", "number", "boolean"}} }

func booleanSchema() object { return object{"enum": []any{true, false, "yes", "no", "on", "off"}} }

func portSchema() object { return object{"type": "integer", "minimum": 1, "maximum": 65535} }

func dollarsSchema() object {
	return object{"type": []string{"number", "string"}, "exclusiveMinimum": 0, "pattern": `^\$? ?[0-9.]+ ?(\$|USD)?$`}
}

func durationSchema() object {
	return object{"anyOf": []object{{"type": "string", "pattern": `^([0-9.]+ ?[A-Za-z]+ ?)+$`}, {"const": 0}}}
}
