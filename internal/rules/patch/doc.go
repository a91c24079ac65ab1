// Package patch holds the rules about patches that Content Patcher refuses, ignores or never applies.
package patch
