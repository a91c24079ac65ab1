package packtest

import "fmt"

// The keys of a festival's lists.
const (
	SetUpList = "Set-Up_additionalCharacters"
	EvenList  = SetUpList + "_y2"
	MainList  = "MainEvent_additionalCharacters"
)

// Operate is an EditData patch with one text operation, given by its fields, on a festival such as spring13.
func Operate(festival, operation string, fields ...string) string {
	return patch("EditData", "Data/Festivals/"+festival, append([]string{`"TextOperations": [{ ` + operation + ` }]`}, fields...))
}

// List is a patch that appends entries to a list of a festival, with any further fields.
func List(festival, key, entries string, fields ...string) string {
	return Operate(festival, fmt.Sprintf(`"Operation": "Append", "Target": ["Entries", %q], "Value": %q, "Delimiter": "/"`, key, entries), fields...)
}
