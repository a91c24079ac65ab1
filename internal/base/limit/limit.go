// Package limit tells what only schedlint refuses from what the game refuses.
package limit

import "errors"

// ErrOurs is the cause of every refusal of an input that the game may well read. Its text fits in a message:
// "it is larger than %w of 64 MiB".
var ErrOurs = errors.New("schedlint's limit")

// ErrLink is the cause when a file lies behind a link that the game follows and schedlint does not.
var ErrLink = errors.New("this link leads out of the folder, and is not followed")
