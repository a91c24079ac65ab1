package schedule

// Version selects the game release whose rules apply.
type Version int

// The supported releases. The zero value is the newest.
const (
	V16 Version = iota
	V15
)

// String gives "1.6" or "1.5".
func (v Version) String() string {
	if v == V15 {
		return "1.5"
	}
	return "1.6"
}
