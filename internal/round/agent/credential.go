package agent

import (
	"errors"
	"fmt"

	"github.com/org/pr-autopilot/internal/round/machine"
	"github.com/org/pr-autopilot/internal/round/proxy"
)

// CheckCredential says what to do if there is no credential for the model.
func CheckCredential(upstream proxy.Upstream, environ machine.Environ) error {
	if upstream.APIKey != "" || upstream.OAuthToken != "" {
		return nil
	}
	const missing = "there is no credential for the model: set the input `anthropic-api-key` or `claude-code-oauth-token` " +
		"from a repository secret"
	cloud := environ.Get("CLAUDE_CODE_USE_BEDROCK", "AWS_BEARER_TOKEN_BEDROCK", "AWS_ACCESS_KEY_ID",
		"CLAUDE_CODE_USE_VERTEX", "CLAUDE_CODE_USE_FOUNDRY")
	if cloud != "" {
		return errors.New(missing + ". Credentials for Bedrock, Vertex or Foundry never enter the sandbox: to use one of those, " +
			"set ANTHROPIC_BASE_URL to a gateway that serves the Messages API, and pass the gateway's key as `anthropic-api-key`")
	}
	return errors.New(missing)
}

func refusedCredential(upstream proxy.Upstream, r *result) error {
	input, remedy := "anthropic-api-key", "create a new key in the Anthropic Console"
	if upstream.APIKey == "" {
		input, remedy = "claude-code-oauth-token", "create a new token with `claude setup-token`"
	}
	return fmt.Errorf("the model's service refused the input `%s` (HTTP %d: %s): %s, and update the secret that the input reads",
		input, r.Status, r.words(), remedy)
}
