package state

import "testing"

func TestGameQueries(t *testing.T) {
	s := newSpace(t, false)
	firstYear := s.Year.Between(1, 1)
	for query, want := range map[string]Guard{
		"":                                  Always,
		"false":                             Never,
		"YEAR 2, !season spring Fall":       s.Year.Between(2, 100).And(s.Season.Is("summer", "winter")),
		"DAYS_PLAYED 29 56":                 firstYear.And(s.Season.Is("summer")),
		"DAY_OF_WEEK 0 3, DAY_OF_MONTH odd": s.Day.Is("3", "7", "17", "21"),
		"DAY_OF_WEEK tue, DAY_OF_MONTH odd": s.Day.Is("9", "23"),
		"SEASON_DAY fall 3 winter 4":        s.OnDate("fall", 3).Or(s.OnDate("winter", 4)),
		"PLAYER_HAS_MAIL Host a Received":   s.Fact("HasReadLetter", "A"),
		"WORLD_STATE_ID a":                  s.Fact("HasFlag", "a"),
		"PLAYER_HAS_SEEN_EVENT Any 1 2":     s.Fact("HasSeenEvent", "1").Or(s.Fact("HasSeenEvent", "2")),
		"PLAYER_FRIENDSHIP_POINTS Current Sam 500 1249":   s.Hearts("Sam").Between(2, 4),
		"PLAYER_NPC_RELATIONSHIP Any Sam Engaged Married": s.Spouse("Sam"),
		"PLAYER_FARMHOUSE_UPGRADE Host 2":                 s.FarmhouseUpgrade().Between(2, 3),
		"WEATHER Town Rain Storm GreenRain":               s.Raining(),
		"IS_COMMUNITY_CENTER_COMPLETE":                    s.CommunityCenterComplete().Without(s.Fact("HasFlag", "JojaMember")),
		`ANY "YEAR 1 1" "SEASON fall, TRUE"`:              firstYear.Or(s.Season.Is("fall")),
		"LOCATION_ACCESSIBLE Desert":                      s.Fact("HasFlag", "ccVault"),
		"!MY_QUERY  x":                                    s.GameQuery("MY_QUERY x").Not(),
		"SEASON fall autumn winter":                       s.Season.Is("fall"),
		"TRUE, !SESON fall":                               Never,
		"!PLAYER_HAS_MAIL a":                              Always,
		"PLAYER_HAS_MAIL a Received":                      Never,
	} {
		if s.GameQuery(query) != want {
			t.Errorf("%q is read wrongly", query)
		}
	}
	points, hearts := s.GameQuery("PLAYER_FRIENDSHIP_POINTS Current Sam 600"), s.Hearts("Sam")
	if !hearts.Between(3, 14).Implies(points) || !points.Implies(hearts.Between(2, 14)) || hearts.At(2).Implies(points) || !points.Overlaps(hearts.At(2)) {
		t.Error("600 points should be somewhere within two hearts")
	}
}

func TestAVillagerWhoSpawnedStays(t *testing.T) {
	s := newSpace(t, false)
	for query, today := range map[string]string{
		"SEASON summer, DAY_OF_MONTH 3":  "DAYS_PLAYED 31",
		"YEAR 2 2":                       "YEAR 2",
		"!SEASON spring":                 "DAYS_PLAYED 29",
		"!PLAYER_HAS_SEEN_EVENT Any 1":   "TRUE",
		"PLAYER_HAS_SEEN_EVENT Any 1":    "PLAYER_HAS_SEEN_EVENT Any 1",
		"PLAYER_HEARTS Any Sam 4 6":      "PLAYER_HEARTS Any Sam 4",
		"!PLAYER_HEARTS Any Sam 0 3":     "PLAYER_HEARTS Any Sam 4",
		"WEATHER Here Rain":              "TRUE",
		"!TRUE":                          "FALSE",
		"SEASON fall, SEASON winter":     "FALSE",
		`ANY "YEAR 3 3" "SEASON winter"`: "DAYS_PLAYED 85",

		"PLAYER_NPC_RELATIONSHIP Any Sam Married": "PLAYER_NPC_RELATIONSHIP Any Sam Married Divorced",
	} {
		if s.GameQuerySoFar(query) != s.GameQuery(today) {
			t.Errorf("%q should have held so far where %q holds today", query, today)
		}
	}
	if newSpace(t, true, "Year=2").GameQuerySoFar("SEASON winter") != Always {
		t.Error("a pinned date has earlier dates too")
	}
}
