package lsp

import (
	"context"
	"errors"
	"io"

	"go.lsp.dev/jsonrpc2"
)

// A forgivingStream answers a message that is not JSON-RPC with an error and reads on, where the library's would end.
type forgivingStream struct{ jsonrpc2.Stream }

func newStream(in io.Reader, out io.Writer) jsonrpc2.Stream {
	return forgivingStream{jsonrpc2.NewHeaderStream(struct {
		io.ReadCloser
		io.Writer
	}{io.NopCloser(in), out})}
}

func (s forgivingStream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		message, size, err := s.Stream.Read(ctx)
		if errors.Is(err, jsonrpc2.ErrInvalidHeader) {
			err = jsonrpc2.ErrParse
		}
		if _, isBadMessage := errors.AsType[*jsonrpc2.Error](err); !isBadMessage {
			return message, size, err
		}
		if _, err := s.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, err)); err != nil {
			return nil, 0, err
		}
	}
}
