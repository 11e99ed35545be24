package session

import (
	"context"
	"fmt"

	"github.com/respgen/respgen/gen"
)

// guard runs the caller's code, and turns a panic into an error.
func guard(run func() error) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v", p)
		}
	}()
	if err = run(); err != nil {
		_ = err.Error() // an error that is a nil pointer panics here, where that is caught
	}
	return err
}

// guarded is [guard] for a job.
func guarded(run job) job {
	return func(ctx context.Context) (output gen.ToolCallOutput, err error) {
		err = guard(func() (err error) {
			output, err = run(ctx)
			return err
		})
		return output, err
	}
}
