// Package output writes files whole or not at all.
package output

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"
)

const (
	fileMode   = 0o644
	folderMode = 0o755
)

// Writable says why no file can be written at path, if that can be told beforehand.
func Writable(path string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("cannot write %s: it is a folder or a device, not a file", path)
	}
	if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
	}
	return nil
}

// File replaces the file at path with what write gives. If write fails, the disk fills up or ctx ends,
// an older file stays as it was and nothing else is left behind.
func File(ctx context.Context, path string, write func(io.Writer) error) error {
	if err := Writable(path); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	_, statErr := os.Stat(path)

	reader, writer := io.Pipe()
	written := make(chan error, 1)
	go func() {
		err := write(writer)
		writer.CloseWithError(err)
		written <- err
	}()
	defer context.AfterFunc(ctx, func() { reader.CloseWithError(ctx.Err()) })()
	err := atomic.WriteFile(path, reader)
	reader.CloseWithError(errStopped)
	if writeErr := <-written; writeErr != nil && !errors.Is(writeErr, errStopped) {
		return fmt.Errorf("cannot write %s: %w", path, writeErr)
	}
	if err != nil {
		return failure(path, err)
	}
	if errors.Is(statErr, fs.ErrNotExist) {
		// A temporary file is private, which a new report is not meant to be. Some disks have no modes.
		_ = os.Chmod(path, fileMode)
	}
	return nil
}

var errStopped = errors.New("the file takes no more")

// Bytes is File for content that is already at hand.
func Bytes(ctx context.Context, path string, data []byte) error {
	return File(ctx, path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Append adds to a file that another program holds open, and which therefore cannot be replaced.
// If the disk fills up, it takes back what it wrote.
func Append(path string, data []byte) error {
	var size int64
	if info, err := os.Stat(path); err == nil {
		size = info.Size()
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, fileMode)
	if err != nil {
		return failure(path, err)
	}
	_, err = file.Write(data)
	if err = cmp.Or(err, file.Close()); err != nil {
		_ = os.Truncate(path, size)
		return failure(path, err)
	}
	return nil
}

// Folder makes a folder and any that are missing above it.
func Folder(path string) error {
	if err := os.MkdirAll(path, folderMode); err != nil {
		return failure(path, err)
	}
	return nil
}

// failure keeps only the system's reason: the rest names a temporary file that the user never sees.
func failure(path string, err error) error {
	text := err.Error()
	if at := strings.LastIndex(text, ": "); at >= 0 {
		text = text[at+2:]
	}
	return fmt.Errorf("cannot write %s: %s", path, text)
}
