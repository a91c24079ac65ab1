package schedule

// Summary holds the facts about a script that other scripts depend on, without its times, tiles or text.
type Summary struct {
	// Redirects are the ways out of the script, in the order that the game meets them.
	Redirects []Redirect `json:"redirects,omitempty"`
	// Bed is where bed stops lead. It matters only for the keys default and spring.
	Bed *Place `json:"bed,omitempty"`
}

// Redirect is a point at which the game may leave a script.
type Redirect struct {
	// Via is Goto, ConditionalGoto, Friendship or Closed.
	Via Via `json:"via"`
	// When must all hold for the game to get there.
	When []Condition `json:"when,omitempty"`
	// Target is a GOTO's target. For Closed it is a stop's location: one that can close, "bed", "*" for any other,
	// or empty if the stop omits it.
	Target string `json:"target,omitempty"`
	// Start marks a time-0 stop, which a later bed stop can lead back to.
	Start bool `json:"start,omitempty"`
}

// Summarize reduces a script to what Follow needs to take the same redirects on a Hidden entry as on the text.
// That holds unless the script fails first over a walk or a duplicate time, which a Summary cannot show.
func Summarize(v Version, text string) Summary {
	script := Parse(v, text)
	summary := Summary{Bed: script.bed}
	for _, friend := range script.Command.Friends {
		if friend.alwaysMet() {
			summary.Redirects = append(summary.Redirects, Redirect{Via: Friendship})
			return summary
		}
		if met, ask := friend.condition(); ask {
			summary.Redirects = append(summary.Redirects, Redirect{Via: Friendship, When: []Condition{met}})
		}
	}
	switch {
	case script.commandFault != nil:
	case script.Command.Kind == Mail:
		summary.add(script.unset, Condition{Kind: HasMail, Name: script.Command.Flag, Not: true})
		summary.add(script.set, Condition{Kind: HasMail, Name: script.Command.Flag})
	default:
		summary.add(script.unset)
	}
	return summary
}

func (s *Summary) add(rest branch, when ...Condition) {
	if jump := rest.jump; jump != nil {
		via := Goto
		if jump.Conditional {
			via = ConditionalGoto
		}
		s.Redirects = append(s.Redirects, Redirect{Via: via, When: when, Target: jump.Target})
	}
	// A first stop with no location is at home, and a home can be in a location that closes.
	mayClose := true
	for _, step := range rest.steps {
		stop := step.stop
		if stop == nil {
			return
		}
		if !stop.omitsLocation() {
			mayClose = stop.Bed || canClose(stop.Location.Text)
		}
		if mayClose || stop.Time == 0 {
			target := stop.Location.Text
			if !mayClose {
				target = elsewhere
			}
			s.Redirects = append(s.Redirects, Redirect{Via: Closed, When: when, Target: target, Start: stop.Time == 0})
		}
	}
}

// elsewhere stands for any location that never closes.
const elsewhere = "*"

func (r *run) readSummary(summary Summary) (hop, bool) {
	var places trail
	for _, redirect := range summary.Redirects {
		if firstUnmet(redirect.When, r.world) >= 0 {
			continue
		}
		switch redirect.Via {
		case Friendship:
			return hop{key: springKey, via: Friendship}, true
		case Closed:
			stop := r.locate(redirect.asStop(), &places)
			if next, open := r.avoidClosed(&stop); !open {
				return next, r.day.Failure == nil
			}
			places.pass(stop)
		default:
			return r.jump(Jump{Target: redirect.Target, Conditional: redirect.Via == ConditionalGoto})
		}
	}
	r.day.Outcome = Unknown
	return hop{}, false
}

func (r Redirect) asStop() *WrittenStop {
	stop := &WrittenStop{Time: firstTick, Location: Word{Text: r.Target}, Bed: r.Target == bedWord}
	if r.Start {
		stop.Time = 0
	}
	return stop
}
