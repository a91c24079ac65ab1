package npcs

// The clock starts at DayStart, is first looked at one tick later, and stops at DayEnd.
const DayStart, FirstTick, DayEnd = 600, 610, 2600
