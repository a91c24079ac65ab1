package schedule

import "strings"

// readStops turns a script's stops into the day's, up to the first that fails or finds its location closed.
func (r *run) readStops(steps []step) (hop, bool) {
	var places trail
	times := timetable{taken: map[int]*WrittenStop{}, earliest: firstTick}
	stops := make([]Stop, 0, len(steps))
	for _, step := range steps {
		if step.fault != nil {
			return r.failAt(step.fault)
		}
		stop := r.locate(step.stop, &places)
		if next, open := r.avoidClosed(&stop); !open {
			return next, r.day.Failure == nil
		}
		if stop.Time != 0 {
			if failure := r.plan(&stop, r.origin(&places), &times); failure != nil {
				return r.failStop(*failure, stop)
			}
			stops = append(stops, stop)
		}
		places.pass(stop)
	}
	if start := places.start; start != nil && !start.PlaceUnknown && !r.world.HasLocation(start.Place.Location) {
		return r.failStop(Failure{Kind: MissingLocation, At: start.Written.destination(), Wanted: start.Place.Location}, *start)
	}
	r.day.Start, r.day.Stops = places.start, stops
	return hop{}, false
}

func (r *run) failStop(failure Failure, stop Stop) (hop, bool) {
	failure.Stop = &stop
	return r.fail(failure)
}

// plan works out the walk to a stop, its time, and what the NPC does there.
func (r *run) plan(stop *Stop, from spot, times *timetable) *Failure {
	written := stop.Written
	stop.From = from.place
	if written.Arrive {
		stop.Arrive = &written.Time
	}
	if !from.unknown {
		if failure := r.walk(stop); failure != nil {
			return failure
		}
	}
	if earlier := times.add(stop); earlier != nil {
		return &Failure{Kind: DuplicateTime, At: written.TimeWord.At, Earlier: earlier}
	}
	stop.Animation, stop.Dialogue, stop.HasDialogue = written.Animation.Text, written.Dialogue.Text, written.HasDialogue
	if written.Bed && written.Animation == (Word{}) {
		if sleep := strings.ToLower(r.npc) + "_sleep"; r.world.HasAnimation(sleep) {
			stop.Animation = sleep
		}
	}
	return nil
}

func (r *run) walk(stop *Stop) *Failure {
	from, to, written := stop.From, stop.Place, stop.Written
	fromOrigin := from.X == 0 && from.Y == 0
	if fromOrigin && r.version == V16 {
		return &Failure{Kind: FromOrigin, At: written.At}
	}
	if stop.PlaceUnknown {
		return nil
	}
	sameMap := from.Location == to.Location
	if sameMap && !r.world.HasLocation(to.Location) {
		return &Failure{Kind: MissingLocation, At: written.destination(), Wanted: to.Location}
	}
	stop.Walk = r.world.Walk(from, to)
	switch outcome := stop.Walk.Outcome; {
	case fromOrigin && !sameMap && outcome != WalkUnknown && outcome != WalkNoRoute:
		return &Failure{Kind: FromOrigin, At: written.At}
	case outcome == WalkMissingExit:
		return &Failure{Kind: MissingExit, At: written.destination()}
	case outcome == WalkNoPath && sameMap && written.Arrive:
		return &Failure{Kind: NoPath, At: written.tile()}
	}
	return nil
}

// destination is the stop's location, or its tile if it names none.
func (s *WrittenStop) destination() Range {
	if s.omitsLocation() {
		return s.tile()
	}
	return s.Location.At
}

// tile is the stop's x and y, or the word bed.
func (s *WrittenStop) tile() Range {
	if s.Bed {
		return s.Location.At
	}
	return Range{s.XWord.At.Start, s.YWord.At.End}
}
