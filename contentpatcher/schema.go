package contentpatcher

// The shapes of the files that a mod holds.

var manifestShape = &shape{kind: recordKind, fields: []field{
	{name: "Name", shape: textShape},
	{name: "UniqueID", shape: textShape},
	{name: "Version", shape: freeShape},
	{name: "EntryDll", shape: textShape},
	{name: "ContentPackFor", shape: dependencyShape},
	{name: "Dependencies", shape: &shape{kind: listKind, item: dependencyShape}},
}}

var dependencyShape = &shape{kind: recordKind, fields: []field{
	{name: "UniqueID", shape: textShape},
	{name: "MinimumVersion", shape: freeShape},
	{name: "IsRequired", shape: textShape},
}}

// oldVersionShape is how manifests gave a version before SMAPI 2.0. It is still read.
var oldVersionShape = &shape{kind: recordKind, fields: []field{
	{name: "MajorVersion", shape: textShape},
	{name: "MinorVersion", shape: textShape},
	{name: "PatchVersion", shape: textShape},
	{name: "PrereleaseTag", shape: textShape},
}}

// contentShape leaves the patches of Changes to be checked while their headings are read, which saves a pass.
var contentShape = &shape{kind: recordKind, fields: []field{
	{name: "Format", shape: versionShape},
	{name: "ConfigSchema", shape: &shape{kind: dictionaryKind, item: configFieldShape}},
	{name: "DynamicTokens", shape: &shape{kind: listKind, item: dynamicTokenShape}},
	{name: "AliasTokenNames", shape: textMap},
	{name: "CustomLocations", shape: &shape{kind: listKind, item: customLocationShape}},
	{name: "Changes", shape: freeShape},
}}

var changesShape = &shape{kind: listKind, item: patchShape}

var configFieldShape = &shape{kind: recordKind, fields: []field{
	{name: "AllowValues", shape: textShape},
	{name: "Default", shape: textShape},
	{name: "AllowBlank", shape: flagShape},
	{name: "AllowMultiple", shape: flagShape},
	{name: "Description", shape: textShape},
	{name: "Section", shape: textShape},
}}

var dynamicTokenShape = &shape{kind: recordKind, fields: []field{
	{name: "Name", shape: textShape},
	{name: "Value", shape: textShape},
	{name: "When", shape: textMap},
}}

var customLocationShape = &shape{kind: recordKind, fields: []field{
	{name: "Name", shape: textShape},
	{name: "FromMapFile", shape: textShape},
	{name: "MigrateLegacyNames", shape: textList},
}}

var patchShape = &shape{kind: recordKind, fields: []field{
	{name: "LogName", shape: textShape},
	{name: "Action", shape: textShape},
	{name: "Target", shape: textShape},
	{name: "TargetLocale", shape: textShape},
	{name: "FromFile", shape: textShape},
	{name: "Update", shape: textShape},
	{name: "Enabled", shape: textShape},
	{name: "Priority", shape: textShape},
	{name: "PatchMode", shape: textShape},
	{name: "FromArea", shape: areaShape},
	{name: "ToArea", shape: areaShape},
	{name: "When", shape: textMap, gathers: true},
	{name: "LocalTokens", shape: textMap, gathers: true},
	{name: "TargetField", shape: textList, gathers: true},
	{name: "Entries", shape: freeMap, gathers: true},
	{name: "Fields", shape: &shape{kind: dictionaryKind, item: freeMap}, gathers: true},
	{name: "TextOperations", shape: &shape{kind: listKind, item: textOperationShape}, gathers: true},
	{name: "MoveEntries", shape: &shape{kind: listKind, item: moveShape}, gathers: true},
	{name: "MapProperties", shape: textMap, gathers: true},
	{name: "MapTiles", shape: &shape{kind: listKind, item: tileShape}, gathers: true},
	{name: "AddWarps", shape: textList, gathers: true},
	{name: "AddNpcWarps", shape: textList, gathers: true},
}}

var areaShape = &shape{kind: recordKind, fields: []field{
	{name: "X", shape: textShape},
	{name: "Y", shape: textShape},
	{name: "Width", shape: textShape},
	{name: "Height", shape: textShape},
}}

var textOperationShape = &shape{kind: recordKind, fields: []field{
	{name: "Operation", shape: textShape},
	{name: "Target", shape: textList},
	{name: "Value", shape: textShape},
	{name: "Search", shape: textShape},
	{name: "Delimiter", shape: textShape},
	{name: "ReplaceMode", shape: textShape},
}}

var moveShape = &shape{kind: recordKind, fields: []field{
	{name: "ID", shape: textShape},
	{name: "BeforeID", shape: textShape},
	{name: "AfterID", shape: textShape},
	{name: "ToPosition", shape: textShape},
}}

var tileShape = &shape{kind: recordKind, fields: []field{
	{name: "Layer", shape: textShape},
	{name: "Position", shape: &shape{kind: recordKind, fields: []field{{name: "X", shape: textShape}, {name: "Y", shape: textShape}}}},
	{name: "SetTilesheet", shape: textShape},
	{name: "SetIndex", shape: textShape},
	{name: "SetProperties", shape: textMap},
	{name: "Remove", shape: textShape},
}}
