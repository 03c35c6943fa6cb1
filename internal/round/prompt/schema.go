package prompt

import "encoding/json"

// schema is a JSON Schema, or a part of one.
type schema map[string]any

// Schema is the JSON Schema of the agent's answer.
func (k Kind) Schema() string {
	text, integer := schema{"type": "string"}, schema{"type": "integer"}
	outcomes := []string{"fixed", "declined", "already_fixed", "ask"}
	verdict := schema{
		"id": text, "explanation": text, "commit": text,
		"evidence": arrayOf(schema{"path": text, "line": integer}, "path", "line"),
	}
	answer, required := schema{"summary": text}, []string{"summary", "verdicts"}

	if k.ReadOnly() {
		outcomes[0] = "unfixed"
		problem := schema{"path": text, "line": integer, "severity": oneOf("high", "medium", "low"), "text": text}
		answer["problems"] = arrayOf(problem, "path", "line", "severity", "text")
		answer["score"], answer["question"] = schema{"type": "integer", "minimum": 1, "maximum": 5}, text
	} else {
		verdict["test"] = text
	}
	if k == Score {
		required = append(required, "score")
	}
	if k == Implement {
		answer["description"], required = text, append(required, "description")
	}
	verdict["outcome"] = oneOf(outcomes...)
	answer["verdicts"] = arrayOf(verdict, "id", "outcome", "explanation")

	encoded, _ := json.Marshal(object(answer, required...)) // it holds only strings, numbers and booleans
	return string(encoded)
}

func object(properties schema, required ...string) schema {
	return schema{"type": "object", "properties": properties, "required": required, "additionalProperties": false}
}

func arrayOf(properties schema, required ...string) schema {
	return schema{"type": "array", "items": object(properties, required...)}
}

func oneOf(values ...string) schema { return schema{"type": "string", "enum": values} }
