package record

import (
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
)

const null = "null"

// object builds a JSON object in one pass, where sjson would copy it for each member.
type object struct{ text strings.Builder }

func (o *object) add(quotedKey, raw string) {
	if o.text.Len() > 0 {
		o.text.WriteByte(',')
	}
	o.text.WriteString(quotedKey)
	o.text.WriteByte(':')
	o.text.WriteString(raw)
}

func (o *object) String() string { return "{" + o.text.String() + "}" }

func array(items []string) string { return "[" + strings.Join(items, ",") + "]" }

func quote(text string) string { return string(gjson.AppendJSONString(nil, text)) }

func rawItems(list string) []string {
	var items []string
	for _, item := range gjson.Parse(list).ForEach {
		items = append(items, item.Raw)
	}
	return items
}

// lookup finds a key by its exact spelling, which a gjson path would read as a pattern.
func lookup(object, key string) (string, bool) {
	for name, value := range gjson.Parse(object).ForEach {
		if name.Str == key {
			return value.Raw, true
		}
	}
	return "", false
}

// setMember sets a member of a record. The path is built from the models' own names, on which sjson cannot fail.
func setMember(record, path, raw string) string {
	updated, _ := sjson.SetRaw(record, path, raw)
	return updated
}

// setKey sets a key of a dictionary, or deletes it if raw is null.
func setKey(dictionary, key, raw string) string {
	var out object
	pending := raw != null
	for name, value := range gjson.Parse(dictionary).ForEach {
		if name.Str != key {
			out.add(name.Raw, value.Raw)
		} else if pending {
			out.add(name.Raw, raw)
			pending = false
		}
	}
	if pending {
		out.add(quote(key), raw)
	}
	return out.String()
}
