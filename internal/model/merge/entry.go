package merge

import (
	"slices"

	"schedlint/internal/base/budget"
	"schedlint/internal/model/state"
)

// add records a write whose states no other write of the key shares, as with the base and the loads.
func (e *Entry) add(write *Write, variant Variant) {
	e.Writes = append(e.Writes, write)
	if write.Survives == state.Never {
		return
	}
	variant.Guard, variant.Writes = write.Survives, []*Write{write}
	e.Variants, e.surviving = append(e.Variants, variant), append(e.surviving, write)
	write.Gives, e.Present = slices.Clip(e.Variants[len(e.Variants)-1:]), e.Present.Or(write.Survives)
}

// replace sets the whole value under the write's guard. With no variants it deletes the key.
func (e *Entry) replace(write *Write, variants []Variant) {
	e.charge(write, len(e.surviving))
	write.Survives = write.Guard
	e.surviving = slices.DeleteFunc(e.surviving, func(earlier *Write) bool {
		earlier.Survives = earlier.Survives.Without(write.Guard)
		return earlier.Survives == state.Never
	})
	e.Writes, e.surviving = append(e.Writes, write), append(e.surviving, write)
	kept := make([]Variant, 0, len(e.Variants)+len(variants))
	for _, v := range e.Variants {
		if v.Guard = v.Guard.Without(write.Guard); v.Guard.Possible() {
			kept = append(kept, v)
		}
	}
	for _, v := range variants {
		v.Writes = []*Write{write}
		kept = append(kept, v)
	}
	write.Gives = slices.Clip(kept[len(kept)-len(variants):])
	if e.Present = e.Present.Without(write.Guard); len(variants) > 0 {
		e.Present = e.Present.Or(write.Guard)
	}
	e.setVariants(kept)
}

// update changes part of the value under the write's guard. The change gets each variant, cut down to that
// guard, and returns false to leave it alone. Where the key is absent, created gives its new variants.
func (e *Entry) update(write *Write, change func(old Variant) ([]Variant, bool), created []Variant) {
	e.charge(write, 0)
	write.Partial = true
	var kept, changed []Variant
	for _, v := range e.Variants {
		old := v
		old.Guard = v.Guard.And(write.Guard)
		if old.Guard.Possible() && (v.Gap == nil || !v.Gap.PastLimit) {
			if results, ok := change(old); ok {
				for _, next := range results {
					write.spend(1, budget.Write)
					write.spend(next.Text.Size()+8*len(v.Writes), budget.Step)
					next.Writes = append(slices.Clip(v.Writes), write)
					changed = append(changed, next)
				}
				v.Guard = v.Guard.Without(write.Guard)
				write.Survives = write.Survives.Or(old.Guard)
			}
		} else if old.Guard.Possible() {
			write.Survives = write.Survives.Or(old.Guard)
		}
		if v.Guard.Possible() {
			kept = append(kept, v)
		}
	}
	for _, v := range created {
		v.Writes = []*Write{write}
		changed = append(changed, v)
		write.Survives, e.Present = write.Survives.Or(v.Guard), e.Present.Or(v.Guard)
	}
	if write.Guard = write.Survives; write.Guard != state.Never {
		e.Writes, e.surviving = append(e.Writes, write), append(e.surviving, write)
		write.Gives = changed
		e.setVariants(append(kept, changed...))
	}
}

// setVariants keeps the first variants, and joins those past the limit into one that is not known.
func (e *Entry) setVariants(variants []Variant) {
	if len(variants) > MaxVariants {
		last := variants[len(variants)-1]
		rest := state.Never
		var known []Variant
		for _, v := range variants {
			if len(known) < MaxVariants-1 && (v.Gap == nil || !v.Gap.PastLimit) {
				known = append(known, v)
			} else {
				rest = rest.Or(v.Guard)
			}
		}
		variants = append(known, Variant{Expansion: pastLimit(rest, last.Last().Value), Writes: []*Write{last.Last()}})
	}
	e.Variants = variants
}

// charge pays for a write that looks at each variant, and at some earlier writes.
func (e *Entry) charge(write *Write, earlier int) {
	write.spend(1, budget.Write)
	write.spend(8*earlier+300*len(e.Variants), budget.Step)
}

func (w *Write) spend(count int, cost budget.Units) {
	if w.By != nil {
		w.By.Pack.world.Budget.Spend(count, cost, w.By.Span)
	}
}
