package machine

import (
	"context"

	"github.com/cenkalti/backoff/v5"
)

// Retry makes up to three tries of something that crosses the network, for as long as its failure may pass.
func Retry[T any](ctx context.Context, try func() (T, error), mayPass func(error) bool) (T, error) {
	return backoff.Retry(ctx, func() (T, error) {
		result, err := try()
		if err != nil && !mayPass(err) {
			err = backoff.Permanent(err)
		}
		return result, err
	}, backoff.WithMaxTries(3), backoff.WithMaxElapsedTime(0))
}
