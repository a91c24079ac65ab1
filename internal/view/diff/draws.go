package diff

import (
	"slices"
	"strconv"
	"strings"

	"schedlint/internal/model/merge"
)

// matchDraws gives the new label of each old Random token. One with no key is labelled by its place in its
// file, so a line added above it would make it another draw, and every day that rests on it a difference.
func matchDraws(oldWorld, newWorld *merge.World) map[string]string {
	inOrder := func(world *merge.World) []merge.Draw {
		return slices.SortedStableFunc(slices.Values(world.Draws), func(a, b merge.Draw) int { return a.Span.Compare(b.Span) })
	}
	old, new := inOrder(oldWorld), inOrder(newWorld)
	labels, taken := map[string]string{}, map[string]bool{}
	for _, likeness := range []func(merge.Draw) string{
		func(d merge.Draw) string { return d.Items + "\n" + textBefore(d) },
		func(d merge.Draw) string { return d.Items },
		func(d merge.Draw) string { return strconv.Itoa(strings.Count(d.Items, ",")) },
	} {
		free := map[string][]string{}
		for _, draw := range new {
			if key := likeness(draw); !taken[draw.Label] {
				free[key] = append(free[key], draw.Label)
			}
		}
		for _, draw := range old {
			if key := likeness(draw); labels[draw.Label] == "" && len(free[key]) > 0 {
				labels[draw.Label], taken[free[key][0]], free[key] = free[key][0], true, free[key][1:]
			}
		}
	}
	return labels
}

// textBefore is the few words before a draw, which mostly hold the name of its token or key.
func textBefore(d merge.Draw) string {
	const looked, kept = 200, 40
	span := d.Span
	span.Start, span.End = max(0, span.Start-looked), span.Start
	text := strings.Join(strings.Fields(span.Content()), "")
	return text[max(0, len(text)-kept):]
}
