//go:build js && wasm

// Command wasm is the engine for a browser. It gives web/worker/worker.js one function, schedlintCheck.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"runtime/debug"
	"syscall/js"

	"schedlint/internal/site"
)

// Collecting garbage is slow on a browser's one thread, so it waits until the heap is this many percent larger, or crowded.
const (
	heapGrowth  = 400
	crowdedHeap = 1200 << 20
)

func main() {
	debug.SetGCPercent(heapGrowth)
	debug.SetMemoryLimit(crowdedHeap)
	js.Global().Set("schedlintCheck", js.FuncOf(func(_ js.Value, args []js.Value) any {
		go check(args[0].String(), args[1]) // a function that JavaScript calls may not block
		return nil
	}))
	select {}
}

func check(encoded string, host js.Value) {
	read := func(index int, offset, length int64) ([]byte, error) {
		answer := host.Call("read", index, offset, length)
		if answer.Type() == js.TypeString {
			return nil, errors.New(answer.String())
		}
		data := make([]byte, answer.Length())
		js.CopyBytesToGo(data, answer)
		return data, nil
	}
	var request site.Request
	var reply site.Reply
	if err := json.Unmarshal([]byte(encoded), &request); err != nil {
		reply = site.Failure(err)
	} else {
		reply = site.Check(context.Background(), request, read, func(step string) { host.Call("progress", step) })
	}
	summary, _ := json.Marshal(reply) // it holds only text
	host.Call("finish", string(summary), reply.Report, reply.Diff)
}
