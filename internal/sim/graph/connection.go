package graph

import (
	"encoding/base64"
	"fmt"
)

// Connection is the field for a list that takes no arguments but those for paging.
func Connection[T any](items []T, view func(T) *Object) func(*Args) any {
	return func(a *Args) any { return Page(a, items, view) }
}

// Page returns the part of items that first, last, after and before select, as a connection with any extra fields.
func Page[T any](a *Args, items []T, view func(T) *Object, extra ...Fields) any {
	start, end := 0, len(items)
	if a.Has("after") {
		index, err := position(a.String("after"))
		if err != nil {
			return err
		}
		start = min(index+1, end)
	}
	if a.Has("before") {
		index, err := position(a.String("before"))
		if err != nil {
			return err
		}
		end = max(start, min(index, end))
	}
	if a.Has("first") {
		end = min(end, start+a.Int("first"))
	}
	if a.Has("last") {
		start = max(start, end-a.Int("last"))
	}

	info := Fields{"hasPreviousPage": start > 0, "hasNextPage": end < len(items), "startCursor": nil, "endCursor": nil}
	if start < end {
		info["startCursor"], info["endCursor"] = cursor(start), cursor(end-1)
	}
	return New("", append([]Fields{{
		"totalCount": len(items),
		"pageInfo":   New("", info),
		"nodes":      func() any { return List(items[start:end], view) },
		"edges": func() any {
			edges := List(items[start:end], view)
			for i, node := range edges {
				edges[i] = New("", Fields{"cursor": cursor(start + i), "node": node})
			}
			return edges
		},
	}}, extra...)...)
}

func cursor(index int) string {
	return base64.StdEncoding.EncodeToString(fmt.Appendf(nil, "cursor:%d", index))
}

func position(cursor string) (int, error) {
	var index int
	text, _ := base64.StdEncoding.DecodeString(cursor)
	if _, err := fmt.Sscanf(string(text), "cursor:%d", &index); err != nil || index < 0 {
		return 0, fmt.Errorf("`%s` does not appear to be a valid cursor", cursor)
	}
	return index, nil
}
