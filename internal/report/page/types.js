// The shape of the report's data, as html_*.go write it. Packs, findings, files and phrases are referred to by index.

/**
 * @typedef {"error" | "warning" | "note"} Level
 * @typedef {[x: number, y: number]} Tile
 * @typedef {[file: number, line: number]} Place The line is 0 for no place.
 * @typedef {{id: string, version: string, path: string, checked: boolean, label: string}} Pack
 * @typedef {{pack: number, place: Place, message: string}} Related
 * @typedef {{remedy: string, names: string[], items: Related[]}} Unverified
 */

/**
 * @typedef {object} Finding
 * @property {string} rule
 * @property {Level} level
 * @property {boolean} conflict
 * @property {string} message
 * @property {string} effect
 * @property {string} when
 * @property {string} help
 * @property {string} flags
 * @property {boolean} fixable
 * @property {number} pack
 * @property {string[]} npcs Those of all its places.
 * @property {string} asset
 * @property {string} key
 * @property {string} place
 * @property {{line: number, before: string, marked: string, after: string}} [excerpt]
 * @property {Related[]} related
 */

/**
 * Where two mods meet.
 * @typedef {object} Pair
 * @property {[number, number]} packs
 * @property {string[]} npcs
 * @property {number[]} findings
 * @property {number[]} accepted
 * @property {string[]} keys Those in which one overwrites the other.
 * @property {string} status What stands for the pair if it has no finding.
 * @property {string} note
 */

/**
 * @typedef {"added" | "replaced" | "edited" | "removed" | "unchanged"} Change
 * @typedef {"always" | "sometimes" | "never"} Survival
 * @typedef {{pack: number, verb: number, place: Place, when: number, value?: string, survives: Survival, fate: number}} Write
 * @typedef {{key: string, change: Change, writes: Write[]}} Entry
 * @typedef {{name: string, npcs: string[], schedule: boolean, entries: Entry[]}} Asset
 */

/**
 * @typedef {{weather: string, married: boolean, hearts: [number, number], seasons: number[]}} Year
 * @typedef {{npc: string, asset: string, untouched?: boolean, years: Year[]}} Calendar
 * @typedef {[plan: number, when: number, inFull: number, ...findings: number[]]} PackedAlternative
 * @typedef {{note?: number, only?: number, alternatives: PackedAlternative[]}} Day
 * @typedef {{plan: Plan, when: string, inFull: string, findings: number[]}} Alternative
 * @typedef {{key: string, via?: number, pack: number, place: Place}} KeyUse
 * @typedef {{keys: KeyUse[], label?: string, outcome?: number, failed?: boolean, unknown?: boolean, stops: number[]}} Plan
 */

/**
 * @typedef {object} Stop
 * @property {number} time When the NPC sets out; 0 is where the day starts.
 * @property {number} [arrives]
 * @property {number} location
 * @property {Tile} tile
 * @property {number} facing
 * @property {number[]} details
 * @property {number[]} [line] One phrase for each box of dialogue.
 * @property {number} [trouble]
 * @property {number[]} [findings] Those that report the trouble.
 * @property {number[]} legs
 */

/**
 * @typedef {{drawing: number, from: Tile, to: Tile, moves: string, blocked?: boolean}} Leg
 * @typedef {{tile: Tile, to: string, arrival: Tile}} Warp
 * @typedef {{location: string, width: number, cells: string, warps: number}} Drawing
 * @typedef {{name: string, note?: string, drawings: [fromDate: number, drawing: number][]}} GameLocation
 * @typedef {{npc: string, tile: Tile, facing: number, pack: number, when?: number}} Spot
 * @typedef {{title: string, note?: string, drawing: number, spots: number[]}} FestivalScene The drawing is -1 if the map is not known.
 * @typedef {{name: string, date: number, scenes: FestivalScene[]}} Festival
 */

/**
 * @typedef {object} Report
 * @property {string} tool
 * @property {string[]} about
 * @property {string[]} pins
 * @property {string[]} onlyNPCs Set where the check was narrowed to them.
 * @property {{stops: number, checked: number}} coverage
 * @property {Pack[]} packs
 * @property {Finding[]} findings
 * @property {Finding[]} accepted
 * @property {Unverified[]} unverified
 * @property {{id: string, summary: string}[]} rules
 * @property {Pair[]} pairs
 * @property {string[]} pairNotes
 * @property {Asset[]} assets
 * @property {string[]} files
 * @property {Calendar[]} calendars
 * @property {number[][]} seasons
 * @property {Day[]} days
 * @property {Plan[]} plans
 * @property {Stop[]} stops
 * @property {Leg[]} legs
 * @property {Drawing[]} drawings
 * @property {Warp[][]} warps
 * @property {GameLocation[]} locations
 * @property {Festival[]} festivals
 * @property {Spot[]} spots
 * @property {string[]} phrases
 */

export {};
