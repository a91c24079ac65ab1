package record

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// A row of Data/NPCDispositions starts with five enums. These are its other fields.
const (
	datableField = iota + 5
	loveInterestField
	regionField
	birthdayField
	familyField
	homeField
	nameField
	dispositionFields
)

var dispositionEnums = [...]string{"Age", "Manner", "SocialAnxiety", "Optimism", "Gender"}

// unchangedHome stands for the home in a row, since one field cannot hold a list of conditional homes.
const unchangedHome = "default_home_position 0 0"

// ToDisposition shows a character as the row of Data/NPCDispositions that a 1.x pack edits.
func ToDisposition(entry string) string { return strings.Join(dispositionOf(entry), "/") }

func dispositionOf(entry string) []string {
	get := characters().reader(entry)
	fields := make([]string, dispositionFields)
	for i, name := range dispositionEnums {
		fields[i] = strings.ToLower(get(name).String())
	}
	fields[datableField] = "not-datable"
	if get("CanBeRomanced").Bool() {
		fields[datableField] = "datable"
	}
	fields[loveInterestField] = cmp.Or(get("LoveInterest").Str, null)
	fields[regionField] = get("HomeRegion").Str
	fields[birthdayField] = null
	if season := get("BirthSeason").String(); season != "" {
		fields[birthdayField] = strings.ToLower(season) + " " + get("BirthDay").Raw
	}
	var family []string
	if relatives := get("FriendsAndFamily"); relatives.IsObject() {
		for name, nickname := range relatives.ForEach {
			family = append(family, name.Str+" '"+nickname.Str+"'")
		}
	}
	fields[familyField] = strings.Join(family, " ")
	fields[homeField] = unchangedHome
	fields[nameField] = get("DisplayName").Str
	for i, field := range fields {
		// A [LocalizedText] asset name may hold a slash, which the text that it stands for does not.
		fields[i] = strings.ReplaceAll(field, "/", `\`)
	}
	return fields
}

// FromDisposition merges the changed fields of a row into a character. The entry is "" for a new one.
func FromDisposition(entry, row string) (string, *Failure) {
	fields := strings.Split(row, "/")
	if len(fields) <= homeField || strings.Trim(fields[homeField], " ") == "" {
		return entry, failf(WrongValueType, `the row needs a home such as "Town 29 67" in field %d, counting from 0 between the slashes`, homeField)
	}
	var before []string
	if gjson.Parse(entry).IsObject() {
		before = dispositionOf(entry)
	} else {
		entry = "{}"
	}
	for i, field := range fields[:min(len(fields), dispositionFields)] {
		if before == nil || field != before[i] {
			entry = mergeField(entry, i, field)
		}
	}
	return entry, nil
}

func mergeField(entry string, index int, field string) string {
	switch index {
	case datableField:
		return setMember(entry, "CanBeRomanced", strconv.FormatBool(field == "datable"))
	case loveInterestField:
		if field == null {
			return setMember(entry, "LoveInterest", null)
		}
		return setMember(entry, "LoveInterest", quote(field))
	case regionField:
		return setMember(entry, "HomeRegion", quote(field))
	case birthdayField:
		return mergeBirthday(entry, field)
	case familyField:
		return setMember(entry, "FriendsAndFamily", readFamily(field))
	case homeField:
		return mergeHome(entry, field)
	case nameField:
		return setMember(entry, "DisplayName", quote(field))
	}
	// A word that the enum lacks leaves the old value, which is what a failed edit returns.
	entry, _ = characters().SetEntry(entry, nil, dispositionEnums[index], quote(field))
	return entry
}

func mergeBirthday(entry, field string) string {
	seasonWord, dayWord, _ := strings.Cut(strings.TrimSpace(field), " ")
	day, _ := parseInteger(dayWord)
	birthSeason, failure := season().convertRaw(quote(seasonWord), "")
	if failure != nil {
		birthSeason, day = null, 0
	}
	return setMember(setMember(entry, "BirthSeason", birthSeason), "BirthDay", strconv.Itoa(day))
}

// readFamily reads pairs like: Robin 'mom' Maru 'half_sister'.
func readFamily(field string) string {
	var family object
	seen := map[string]bool{}
	pieces := strings.Split(field, "'")
	for i := 0; i+1 < len(pieces); i += 2 {
		if name := strings.TrimSpace(pieces[i]); !seen[name] {
			seen[name] = true
			family.add(quote(name), quote(strings.ReplaceAll(pieces[i+1], "_", " ")))
		}
	}
	return family.String()
}

func mergeHome(entry, field string) string {
	words := strings.FieldsFunc(field, func(r rune) bool { return r == ' ' })
	words = append(words, "", "", "")
	x, xOK := parseInteger(words[1])
	y, yOK := parseInteger(words[2])
	if !xOK || !yOK {
		x, y = 0, 0
	}
	tile := fmt.Sprintf(`{"X":%d,"Y":%d}`, x, y)
	for i, home := range gjson.Get(entry, "Home").Array() {
		condition := strings.TrimSpace(home.Get("Condition").Str)
		if home.Get("Location").Str == words[0] && (condition == "" || strings.EqualFold(condition, "TRUE")) {
			return setMember(entry, "Home."+strconv.Itoa(i)+".Tile", tile)
		}
	}
	directions := [...]string{"up", "right", "down", "left"}
	facing, _ := parseInteger(words[3])
	if facing < 0 || facing >= len(directions) {
		facing = 0
	}
	return setMember(entry, "Home",
		fmt.Sprintf(`[{"Id":"Default","Location":%s,"Tile":%s,"Direction":%q}]`, quote(words[0]), tile, directions[facing]))
}

// SurvivesDispositionRemoval reports whether a character stays when a 1.x pack removes or omits its row:
// those who had no row before 1.6 do.
func SurvivesDispositionRemoval(name string) bool {
	return slices.Contains([]string{
		"???", "Bear", "Birdie", "Bouncer", "Gil", "Governor", "Grandpa", "Gunther", "Henchman", "Mister Qi", "Morris",
		"Old Mariner", "Welwick",
	}, name)
}
