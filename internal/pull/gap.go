package pull

import "strings"

// Gap is something that could not be read.
type Gap struct {
	What string
	// Remedy is what a person must do, if reading again cannot help.
	Remedy string
}

// Gaps are those of one reading.
type Gaps []Gap

func (gaps Gaps) String() string {
	var all []string
	for _, gap := range gaps {
		all = append(all, gap.What)
	}
	return strings.Join(all, "; ")
}

// Remedy is that of the first gap that will not pass by itself, if any.
func (gaps Gaps) Remedy() string {
	for _, gap := range gaps {
		if gap.Remedy != "" {
			return gap.Remedy
		}
	}
	return ""
}
