// Package schedule reads Stardew Valley's NPC schedules as game versions 1.6 and 1.5 do.
//
// [Parse] takes one script apart and lists its mistakes. [KeyOrder] gives the order in which the game tries keys.
// [Follow] runs one key through its redirects to the day's stops, and [Resolve] chooses the key first.
//
// The package does no I/O. It learns about the game by putting questions to a [World], only when the answer matters
// and always in the same order, so a caller can cover every game state by running it again with other answers.
package schedule
