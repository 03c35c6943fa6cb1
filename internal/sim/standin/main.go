// Command standin takes Claude Code's place where rounds are played by the thousand. It reads the same prompt, asks the
// model's service once, edits files, and prints the same closing event. It may import only the standard library.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strconv"
	"time"
)

// priceUSD is what each answer costs.
const priceUSD = 1

type object = map[string]any

func main() {
	result, err := converse()
	if err == nil {
		result["type"] = "result"
		err = json.NewEncoder(os.Stdout).Encode(result)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "standin:", err)
		os.Exit(1)
	}
}

// option returns the word after a flag of the command line, or "".
func option(name string) string {
	if i := slices.Index(os.Args, name); i >= 0 && i+1 < len(os.Args) {
		return os.Args[i+1]
	}
	return ""
}

func converse() (object, error) {
	prompt, err := io.ReadAll(os.Stdin)
	if err != nil {
		return nil, err
	}
	budget, err := strconv.ParseFloat(option("--max-budget-usd"), 64)
	if err != nil {
		return nil, err
	}
	if budget < priceUSD {
		return object{"is_error": true, "terminal_reason": "budget_exhausted"}, nil
	}
	used, err := ask(string(prompt))
	if err != nil {
		return nil, err
	}
	answers, err := count()
	if err != nil {
		return nil, err
	}
	verdicts, err := work(string(prompt))
	// Two rounds within one second could else make the very same commit, which the audit would take for an old one.
	summary := fmt.Sprint("Address the review at ", time.Now().UnixMilli())
	return object{
		"total_cost_usd":    answers * priceUSD,
		"modelUsage":        object{option("--model"): object{"inputTokens": answers * used.Input, "outputTokens": answers * used.Output}},
		"structured_output": object{"summary": summary, "verdicts": verdicts},
	}, err
}

type usage struct {
	Input  int `json:"input_tokens"`
	Output int `json:"output_tokens"`
}

// ask lets the simulator count the spending, and play what happens meanwhile.
func ask(prompt string) (usage, error) {
	body, err := json.Marshal(object{
		"model": option("--model"), "max_tokens": 1000,
		"metadata": object{"user_id": option("--session-id") + option("--resume")},
		"messages": []object{{"role": "user", "content": prompt}},
	})
	if err != nil {
		return usage{}, err
	}
	request, err := http.NewRequest(http.MethodPost, os.Getenv("ANTHROPIC_BASE_URL")+"/v1/messages", bytes.NewReader(body))
	if err != nil {
		return usage{}, err
	}
	request.Header.Set("X-Api-Key", os.Getenv("ANTHROPIC_API_KEY"))
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return usage{}, err
	}
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		return usage{}, fmt.Errorf("the model answered %s: %s", response.Status, answer)
	}
	var message struct{ Usage usage }
	err = json.Unmarshal(answer, &message)
	return message.Usage, err
}

// count returns how many answers there have been, since Claude Code reports on the whole conversation.
func count() (int, error) {
	tab := os.Getenv("CLAUDE_CONFIG_DIR") + "/answers"
	marks, _ := os.ReadFile(tab) // the first answer finds none
	marks = append(marks, '|')
	return len(marks), os.WriteFile(tab, marks, 0o600)
}
