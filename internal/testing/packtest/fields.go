package packtest

// PatchFields gives a Priority field and a When, leaving out whichever is empty.
func PatchFields(priority, when string) (fields []string) {
	if priority != "" {
		fields = append(fields, priority)
	}
	if when != "" {
		fields = append(fields, When(when))
	}
	return fields
}
