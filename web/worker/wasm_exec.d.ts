// Go's own loader, which cmd/site copies from the Go installation. It only defines the global Go.
export {};
