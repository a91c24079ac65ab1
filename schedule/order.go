package schedule

import (
	"slices"
	"strconv"
	"sync/atomic"
)

const (
	daysInSeason = 28
	// heartLimit bounds the size of a key order. The unmodded game stops at 14.
	heartLimit   = 100
	greenRainKey = "GreenRain"
)

// Candidate is a key that the game tries, and when it does.
type Candidate struct {
	Key string
	// When must all hold.
	When []Condition
	// Required says that game 1.5 crashes if the key applies and does not exist.
	Required bool
}

// Festival is a passive festival.
type Festival struct {
	// ID is its key in Data/PassiveFestivals.
	ID string
	// Days is how long it lasts.
	Days int
}

// job sorts NPCs by the keys that the game has only for them.
type job int

const (
	noJob job = iota
	busDriver
	teacher
	clinician
	jobCount
)

func jobOf(npc string) job {
	switch npc {
	case "Pam":
		return busDriver
	case "Penny":
		return teacher
	case "Maru", "Harvey":
		return clinician
	}
	return noJob
}

func (j job) marriedWorkdays() []int {
	const tuesday, wednesday, thursday, friday = 1, 2, 3, 4
	switch j {
	case teacher:
		return []int{tuesday, wednesday, friday}
	case clinician:
		return []int{tuesday, thursday}
	}
	return nil
}

type keyOrder struct {
	version    Version
	festivals  []Festival
	maxHearts  int
	candidates []Candidate
}

// lastOrders lets the hundreds of NPCs in one check share a list of over a thousand keys.
var lastOrders [jobCount]atomic.Pointer[keyOrder]

// KeyOrder lists every key that the game can select for an NPC, married or not. The first that applies and exists
// wins, and a key may recur with other conditions. Heart keys go up to maxHearts, or 100 at most.
// The result is shared between calls and must not be changed.
func KeyOrder(v Version, npc string, festivals []Festival, maxHearts int) []Candidate {
	job, maxHearts := jobOf(npc), min(maxHearts, heartLimit)
	o := lastOrders[job].Load()
	if o == nil || o.version != v || o.maxHearts != maxHearts || !slices.Equal(o.festivals, festivals) {
		o = &keyOrder{version: v, festivals: slices.Clone(festivals), maxHearts: maxHearts}
		if v != V15 {
			o.add(greenRainKey, Condition{Kind: GreenRain}, Condition{Kind: InFirstYear})
		}
		o.addMarried(job)
		o.addUnmarried(job)
		lastOrders[job].Store(o)
	}
	return slices.Clip(o.candidates)
}

func (o *keyOrder) add(key string, when ...Condition) {
	o.candidates = append(o.candidates, Candidate{Key: key, When: when})
}

func (o *keyOrder) addJob(key string, when ...Condition) {
	o.candidates = append(o.candidates, Candidate{Key: key, When: when, Required: o.version == V15})
}

// addHearts adds prefix_h for every h, highest first.
func (o *keyOrder) addHearts(prefix string, kind ConditionKind, when ...Condition) {
	for hearts := o.maxHearts; hearts > 0; hearts-- {
		o.add(prefix+"_"+strconv.Itoa(hearts), slices.Concat(when, []Condition{{Kind: kind, Number: hearts}})...)
	}
}

func inSeason(season string) Condition { return Condition{Kind: InSeason, Name: season} }
func onDay(day int) Condition          { return Condition{Kind: OnDay, Number: day} }
func onWeekday(day int) Condition      { return Condition{Kind: OnWeekday, Number: day} }
func weekdayKey(day int) string        { return weekdays[day][:3] }

// addDates adds the festival and date keys, which lead both the married and the unmarried list.
func (o *keyOrder) addDates(prefix string, status Condition) {
	if o.version != V15 {
		for _, festival := range o.festivals {
			key := prefix + festival.ID
			for day := 1; day <= min(festival.Days, daysInSeason); day++ {
				o.add(key+"_"+strconv.Itoa(day), status, Condition{Kind: FestivalDay, Name: festival.ID, Number: day})
			}
			o.add(key, status, Condition{Kind: FestivalActive, Name: festival.ID})
		}
	}
	for _, season := range seasons {
		for day := 1; day <= daysInSeason; day++ {
			o.add(prefix+season+"_"+strconv.Itoa(day), status, inSeason(season), onDay(day))
		}
	}
}

func (o *keyOrder) addMarried(job job) {
	married := Condition{Kind: Married}
	o.addDates("marriage_", married)
	for _, day := range job.marriedWorkdays() {
		o.addJob("marriageJob", married, onWeekday(day))
	}
	for day := range weekdays {
		o.add("marriage_"+weekdayKey(day), married, onWeekday(day), Condition{Kind: Raining, Not: true})
	}
}

func (o *keyOrder) addUnmarried(job job) {
	single := Condition{Kind: Married, Not: true}
	o.addDates("", single)
	for day := 1; day <= daysInSeason; day++ {
		o.addHearts(strconv.Itoa(day), HeartsAtLeast, single, onDay(day))
		o.add(strconv.Itoa(day), single, onDay(day))
	}
	if job == busDriver {
		o.addJob("bus", single, Condition{Kind: HasMail, Name: "ccVault"})
	}
	o.add("rain2", single, Condition{Kind: Raining}, Condition{Kind: Rain2Roll})
	o.add("rain", single, Condition{Kind: Raining})
	o.addWeekdays(single)
	for _, season := range seasons {
		o.add(season, single, inSeason(season))
	}
	for day := range weekdays {
		o.add("spring_"+weekdayKey(day), single, onWeekday(day))
	}
	if o.version == V15 {
		for _, season := range seasons {
			o.addHearts(season+"_spring", HeartsAtLeast, single, inSeason(season))
		}
	}
	o.add(springKey, single)
}

func (o *keyOrder) addWeekdays(single Condition) {
	// 1.6 counts down two hearts at a time for these keys.
	hearts := HeartsEvenAbove
	if o.version == V15 {
		hearts = HeartsAtLeast
	}
	for _, season := range seasons {
		for day := range weekdays {
			key := season + "_" + weekdayKey(day)
			o.addHearts(key, hearts, single, onWeekday(day), inSeason(season))
			o.add(key, single, onWeekday(day), inSeason(season))
		}
	}
	for day := range weekdays {
		if o.version != V15 {
			o.addHearts(weekdayKey(day), hearts, single, onWeekday(day))
		}
		o.add(weekdayKey(day), single, onWeekday(day))
	}
}
