package config

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"time"
)

const day = 24 * time.Hour

// Duration is written like 90s, 20m, 2h or 7d.
type Duration struct{ time.Duration }

var (
	delay  = kind[Duration]{"duration", durationSchema, ParseDuration}
	period = kind[Duration]{"duration", durationSchema, parsePeriod}
)

// ParseDuration reads a length of time such as 90s, 1h30m, 1.5d or "2 hours".
// A day is 24 hours. The error is the remedy.
func ParseDuration(s string) (Duration, error) {
	const digits = "0123456789."
	rest := strings.ToLower(strings.TrimSpace(s))
	if rest == "0" {
		return Duration{}, nil
	}
	if strings.HasPrefix(rest, "-") {
		return Duration{}, errors.New("use a length of time that is not negative, like 20m")
	}
	var total float64
	for {
		var number, unit string
		number, rest = cutRun(rest, digits)
		unit, rest = cutRun(rest, "abcdefghijklmnopqrstuvwxyz")
		n, err := strconv.ParseFloat(number, 64)
		if err != nil || unitLength(unit) == 0 {
			return Duration{}, errors.New("use a number with a unit, like 90s, 20m, 2h or 7d")
		}
		if total += n * float64(unitLength(unit)); total > float64(3650*day) {
			return Duration{}, errors.New("use ten years at most")
		}
		if rest == "" {
			return Duration{time.Duration(math.Round(total/1e6)) * time.Millisecond}, nil
		}
	}
}

func parsePeriod(s string) (Duration, error) {
	d, err := ParseDuration(s)
	if err == nil && d.Duration == 0 {
		return d, errors.New("use a length of time above zero, like 20m")
	}
	return d, err
}

// cutRun splits off the leading characters that are in set, and the spaces after them.
func cutRun(s, set string) (run, rest string) {
	rest = strings.TrimLeft(s, set)
	return s[:len(s)-len(rest)], strings.TrimLeft(rest, " ")
}

func unitLength(unit string) time.Duration {
	switch unit {
	case "ms":
		return time.Millisecond
	case "s", "sec", "secs", "second", "seconds":
		return time.Second
	case "m", "min", "mins", "minute", "minutes":
		return time.Minute
	case "h", "hr", "hrs", "hour", "hours":
		return time.Hour
	case "d", "day", "days":
		return day
	case "w", "week", "weeks":
		return 7 * day
	default:
		return 0
	}
}

// String writes d as people do: 1h30m, not 1h30m0s.
func (d Duration) String() string {
	if d.Duration < time.Millisecond {
		return d.Duration.String()
	}
	var b strings.Builder
	rest := d.Duration
	for _, unit := range []string{"d", "h", "m", "s", "ms"} {
		if n := rest / unitLength(unit); n > 0 {
			b.WriteString(strconv.FormatInt(int64(n), 10) + unit)
			rest %= unitLength(unit)
		}
	}
	return b.String()
}

// MarshalText writes the form that ParseDuration reads.
func (d Duration) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads what ParseDuration does.
func (d *Duration) UnmarshalText(text []byte) (err error) {
	*d, err = ParseDuration(string(text))
	return err
}
