//go:build !linux

package sandbox

import (
	"context"
	"fmt"
	"os"
)

func (b *Box) runConfined(context.Context, Command) (int, error) {
	return 0, errNeedsLinux
}

// Inner is our own program as it runs inside the sandbox, which only Linux has.
func Inner([]string) int {
	fmt.Fprintln(os.Stderr, errNeedsLinux)
	return 1
}
