package xnb

// release is a game version that changed how a structured asset is stored.
type release int

const (
	release160 release = iota
	release164
	release169
)

type form int

const (
	textForm form = iota
	boolForm
	intForm
	singleForm
	doubleForm
	listForm
	dictionaryForm
	membersForm
)

// shape describes how one value is stored.
type shape struct {
	form     form
	tag      readerKind // what the tag before it must name; otherReader for a value type, which has none
	nullable bool       // a value type with a flag before it
	since    release    // the first release to have this member
	names    []string   // of an enum's values, from 0
	element  *shape     // of a list or dictionary
	members  []member   // of a class or structure, in stored order
}

type member struct {
	name  string
	shape shape
}

var (
	text    = shape{form: textForm, tag: stringReader}
	boolean = shape{form: boolForm}
	integer = shape{form: intForm}
	single  = shape{form: singleForm}
	double  = shape{form: doubleForm}

	point     = shape{form: membersForm, members: []member{{"X", integer}, {"Y", integer}}}
	rectangle = shape{form: membersForm, members: []member{{"X", integer}, {"Y", integer}, {"Width", integer}, {"Height", integer}}}
)

func enum(names ...string) shape { return shape{form: intForm, names: names} }

func list(element shape) shape { return shape{form: listForm, tag: listReader, element: &element} }

func dictionary(element shape) shape {
	return shape{form: dictionaryForm, tag: dictionaryReader, element: &element}
}

func class(members []member) shape {
	return shape{form: membersForm, tag: classReader, members: members}
}

func nullable(s shape) shape {
	s.nullable = true
	return s
}

func since(first release, s shape) shape {
	s.since = first
	return s
}
