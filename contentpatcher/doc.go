// Package contentpatcher reads Stardew Valley mods as SMAPI and Content Patcher do, and says what they hold.
//
// [FindMods] finds the mods in a folder, [LoadOrder] sorts them, [Open] reads a pack's content.json, and
// [Patch.Read] reads one patch. Whatever the game would refuse comes back as a [Problem] that points at the
// text to change. Nothing here depends on the state of a game: tokens are checked, and never evaluated.
package contentpatcher
