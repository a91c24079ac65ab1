// Package causes takes joined errors apart, so that each can be shown alone.
package causes

import "errors"

// Of lists what errors.Join put into an error, at any depth. Any other error is its own one cause.
func Of(err error) []error {
	if err == nil {
		return nil
	}
	// fmt.Errorf with several %w unwraps in the same way, but has words of its own.
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok || errors.Join(joined.Unwrap()...).Error() != err.Error() {
		return []error{err}
	}
	var all []error
	for _, part := range joined.Unwrap() {
		all = append(all, Of(part)...)
	}
	return all
}
