package config

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// kind is one sort of single value. It is read from the text as typed, so that
// YAML's guess at a type (1.10, no, 010) changes nothing.
type kind[T any] struct {
	name   string
	schema func() object
	// parse's error is the remedy, which follows `key cannot be "value"; `.
	parse func(string) (T, error)
}

var (
	boolean = kind[bool]{"`true` or `false`", booleanSchema, parseBool}
	dollars = kind[float64]{"US dollars", dollarsSchema, parseDollars}
	port    = kind[int]{"port", portSchema, parsePort}
)

func parseBool(s string) (bool, error) {
	switch strings.ToLower(strings.TrimSpace(s)) {
	case "true", "yes", "y", "on", "1":
		return true, nil
	case "false", "no", "n", "off", "0":
		return false, nil
	default:
		return false, errors.New("use true or false")
	}
}

func atLeast(lowest int) kind[int] {
	return kind[int]{
		name:   "number",
		schema: func() object { return object{"type": "integer", "minimum": lowest} },
		parse: func(s string) (int, error) {
			n, err := strconv.ParseInt(strings.TrimSuffix(strings.TrimSpace(s), ".0"), 10, 32)
			if err != nil || int(n) < lowest {
				return 0, fmt.Errorf("use a whole number, %d or more, in plain digits", lowest)
			}
			return int(n), nil
		},
	}
}

func parsePort(s string) (int, error) {
	n, err := strconv.ParseUint(strings.TrimSpace(s), 10, 16)
	if err != nil || n == 0 {
		return 0, errors.New("use a port's number, from 1 to 65535")
	}
	return int(n), nil
}

func parseDollars(s string) (float64, error) {
	amount, err := strconv.ParseFloat(strings.Trim(strings.ToUpper(s), "$USD "), 64)
	if err != nil || math.IsNaN(amount) || math.IsInf(amount, 0) || amount <= 0 {
		return 0, errors.New("use an amount of US dollars above zero, with no comma, like 5 or $2.50")
	}
	return amount, nil
}

func oneOf[T ~string](choices ...T) kind[T] {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	return kind[T]{
		name:   "`" + strings.Join(names, "`, `") + "`",
		schema: func() object { return choiceSchema(names) },
		parse: func(s string) (T, error) {
			// A tool that rewrites YAML turns on and off into true and false.
			if on, err := parseBool(s); err == nil {
				s = switchedTo(on, names, s)
			}
			choice, err := choose(s, names)
			return T(choice), err
		},
	}
}

// switchedTo returns the choice that a boolean stands for, or else fallback.
func switchedTo(on bool, choices []string, fallback string) string {
	for _, choice := range choices {
		if on && choice == "on" || !on && (choice == "off" || choice == "none") {
			return choice
		}
	}
	return fallback
}

// choose returns the choice that s names, in any case. The error is the remedy.
func choose(s string, choices []string) (string, error) {
	for _, choice := range choices {
		if strings.EqualFold(strings.TrimSpace(s), choice) {
			return choice, nil
		}
	}
	return "", fmt.Errorf("use one of: %s", strings.Join(choices, ", "))
}
