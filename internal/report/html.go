package report

import (
	"bytes"
	"errors"

	"schedlint/internal/result"
)

func writeHTML(*bytes.Buffer, *result.Result) error { return errors.ErrUnsupported }
