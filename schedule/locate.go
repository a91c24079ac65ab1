package schedule

const (
	facingLeft      = 3
	communityCenter = "CommunityCenter"
)

// spot is a place that may not be known.
type spot struct {
	place   Place
	unknown bool
}

// trail is what a script's earlier stops mean for the next one.
type trail struct {
	last    spot
	hasLast bool
	// start is the latest time-0 stop.
	start *Stop
}

func (t *trail) pass(stop Stop) {
	t.last, t.hasLast = spot{stop.Place, stop.PlaceUnknown}, true
	if stop.Time == 0 {
		start := stop // a copy, so that other stops stay off the heap
		t.start = &start
	}
}

func (r *run) isMarried() bool { return r.world.Holds(Condition{Kind: Married}) }

func (r *run) home() spot {
	home := r.world.Home()
	return spot{home, home.Location == ""}
}

// farmGate is where a spouse steps out of the farm. The tile to its left leads back.
func (r *run) farmGate() Place {
	if r.version == V15 {
		return Place{"BusStop", 0, 23}
	}
	return Place{"BusStop", 10, 23}
}

// origin is where the next walk is planned from.
func (r *run) origin(t *trail) spot {
	switch {
	case t.hasLast:
		return t.last
	case r.isMarried():
		return spot{place: r.farmGate()}
	}
	return r.home()
}

// locate resolves bed and an omitted location.
func (r *run) locate(written *WrittenStop, t *trail) Stop {
	stop := Stop{Written: written, Time: written.Time, Facing: written.Facing}
	to := spot{place: Place{written.Location.Text, written.X, written.Y}}
	switch {
	case written.Bed && r.isMarried():
		to.place, stop.Facing = r.farmGate(), facingLeft
		to.place.X--
	case written.Bed:
		to, stop.PlaceKey = r.bed(t)
	case written.omitsLocation():
		from := r.origin(t)
		to.place.Location, to.unknown = from.place.Location, from.unknown
	}
	stop.Place, stop.PlaceUnknown = to.place, to.unknown
	return stop
}

// bed is where an unmarried NPC sleeps, with the key that says so.
func (r *run) bed(t *trail) (spot, string) {
	if entry, ok := r.world.Entry(r.fallbackKey()); ok {
		bed := entry.Summary.Bed
		if !entry.Hidden {
			bed = entry.parsed(r.version).bed
		}
		if bed != nil {
			return spot{place: *bed}, entry.Key
		}
	}
	if t.start != nil {
		return spot{t.start.Place, t.start.PlaceUnknown}, ""
	}
	return r.home(), ""
}

func (r *run) fallbackKey() string {
	if r.exists(defaultKey) {
		return defaultKey
	}
	return springKey
}

func canClose(location string) bool {
	return location == "JojaMart" || location == "Railroad" || location == communityCenter
}

// avoidClosed moves a stop in a closed location to its replacement. If it cannot, reading ends: either the day has
// failed, or it goes on with the hop.
func (r *run) avoidClosed(stop *Stop) (next hop, open bool) {
	location := stop.Place.Location
	if !canClose(location) || r.world.Holds(Condition{Kind: LocationOpen, Name: location}) {
		return hop{}, true
	}
	if location != communityCenter {
		if entry, ok := r.world.Entry(location + "_Replacement"); ok {
			return hop{}, r.replace(stop, entry)
		}
	}
	return hop{key: r.fallbackKey(), via: Closed, at: stop.Written.destination(), wanted: location}, false
}

func (r *run) replace(stop *Stop, entry Entry) bool {
	stop.PlaceKey = entry.Key
	switch {
	case entry.Hidden && entry.Place == nil:
		stop.Place, stop.PlaceUnknown = Place{}, true
	case entry.Hidden:
		stop.Place = *entry.Place
	default:
		text := wholeText(entry.Text)
		place, facing, ok := parseReplacement(splitFields(r.version, text))
		if !ok {
			r.day.fail(r.version, Failure{Kind: BadReplacement, Key: entry.Key, At: text.At, Wanted: stop.Place.Location})
			return false
		}
		stop.Place, stop.Facing = place, facing
	}
	return true
}
