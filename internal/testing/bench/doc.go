// Package bench measures the whole schedlint process. It holds only benchmarks:
//
//	go test ./internal/testing/bench -bench . -benchtime 5x
package bench
