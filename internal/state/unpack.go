package state

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
)

// Anyone can post what looks like a state. These are far above any that we write.
const (
	maxBytes = 1 << 20
	// maxTokens is needed beside maxBytes, since the three bytes "{}," decode to hundreds.
	maxTokens = 20_000
	maxCount  = 1e9
)

var errTooLarge = errors.New("it is larger than any state")

// unpack undoes what State.Marker did.
func unpack(payload []byte) (State, error) {
	var packed []byte
	if err := json.Unmarshal(payload, &packed); err != nil {
		return State{}, err
	}
	zip, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return State{}, err
	}
	plain, err := io.ReadAll(io.LimitReader(zip, maxBytes+1))
	switch {
	case err != nil:
		return State{}, err
	case len(plain) > maxBytes || hasTooManyTokens(plain):
		return State{}, errTooLarge
	}
	var s State
	if err := json.Unmarshal(plain, &s); err != nil {
		return State{}, err
	}
	return s, s.check()
}

func hasTooManyTokens(plain []byte) bool {
	if len(plain) <= maxTokens {
		return false
	}
	tokens := json.NewDecoder(bytes.NewReader(plain))
	tokens.UseNumber() // or one that no float holds would end the count
	for range maxTokens + 1 {
		if _, err := tokens.Token(); err != nil {
			return false
		}
	}
	return true
}

// check refuses what no run writes, and the code that reads a state therefore does not expect.
func (s State) check() error {
	l := s.Ledger
	counts := slices.AppendSeq([]int{s.Serial, s.Backoff.Attempts, l.Total, l.Used, l.Resumed}, maps.Values(l.Repairs))
	sums := []float64{l.SpentUSD, l.ForgivenUSD, l.DayUSD}
	for _, r := range l.Rounds {
		sums = append(sums, r.CostUSD)
	}
	switch {
	case slices.Min(counts) < 0 || slices.Max(counts) > maxCount || slices.Min(sums) < 0 || slices.Max(sums) > maxCount:
		return errors.New("a count or a sum is out of range")
	case s.Delegation.From != "" && len(l.Rounds) == 0:
		return errors.New("work is handed over, but in no round")
	}
	_, err := json.Marshal(s) // a time can be read that cannot be written
	return err
}
