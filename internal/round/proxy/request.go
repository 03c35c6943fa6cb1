package proxy

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// checkRequest refuses what would have the model's service reach the network for the agent.
// It decodes into maps, since a struct would also match keys that the service does not.
func checkRequest(body []byte) error {
	var request map[string]any
	if err := json.Unmarshal(body, &request); err != nil {
		return errors.New("it is not a JSON object")
	}
	for _, key := range []string{"mcp_servers", "container"} {
		if request[key] != nil {
			return fmt.Errorf("%s is not allowed", key)
		}
	}
	tools, _ := request["tools"].([]any)
	for _, entry := range tools {
		if tool, _ := entry.(map[string]any); tool["type"] != nil && tool["type"] != "custom" {
			return fmt.Errorf("the server-side tool %v is not allowed", tool["type"])
		}
	}
	if hasRemoteSource(request["messages"]) || hasRemoteSource(request["system"]) {
		return errors.New("images and documents must be sent inline")
	}
	return nil
}

func hasRemoteSource(value any) bool {
	switch value := value.(type) {
	case []any:
		return slices.ContainsFunc(value, hasRemoteSource)
	case map[string]any:
		source, _ := value["source"].(map[string]any)
		return source["type"] == "url" || source["type"] == "file" ||
			hasRemoteSource(value["content"]) || hasRemoteSource(value["source"])
	}
	return false
}
