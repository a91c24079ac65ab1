package record

import (
	"slices"
	"sync"
)

// The classes of game 1.6.15, with members in the game's order.

var (
	text    = &shape{kind: textKind, zero: null}
	integer = &shape{kind: integerKind, zero: "0"}
	decimal = &shape{kind: decimalKind, zero: "0"}
	boolean = &shape{kind: booleanKind, zero: "false"}

	characters = sync.OnceValue(characterModel)
	locations  = sync.OnceValue(locationModel)
	festivals  = sync.OnceValue(festivalModel)
)

func season() *shape    { return enum("Spring", "Summer", "Fall", "Winter") }
func point() *shape     { return numbers("X Y") }
func rectangle() *shape { return numbers("X Y Width Height") }

func modifiers(name string) []member {
	modifier := class(
		of(text, "Id Condition"),
		of(enum("Add", "Subtract", "Multiply", "Divide", "Set"), "Modification"),
		of(decimal, "Amount"),
		of(list(decimal), "RandomAmount"),
	)
	return slices.Concat(of(list(modifier), name+"Modifiers"), of(enum("Stack", "Minimum", "Maximum"), name+"ModifierMode"))
}

// spawnedItem is the base class of gifts, fish, forage and artifacts.
func spawnedItem() []member {
	return slices.Concat(
		of(text, "Condition Id ItemId"),
		of(list(text), "RandomItemId"),
		of(nullable(integer), "MaxItems"),
		of(integer, "MinStack=-1 MaxStack=-1 Quality=-1"),
		of(text, "ObjectInternalName ObjectDisplayName ObjectColor"),
		of(integer, "ToolUpgradeLevel=-1"),
		of(boolean, "IsRecipe"),
		modifiers("Stack"),
		modifiers("Quality"),
		of(dictionary(text), "ModData"),
		of(text, "PerItemCondition"),
	)
}

func characterModel() *Model {
	room := class(of(text, "MapAsset"), of(rectangle(), `MapSourceRect={"X":0,"Y":0,"Width":6,"Height":9}`))
	patio := class(
		of(text, "MapAsset"),
		of(rectangle(), `MapSourceRect={"X":0,"Y":0,"Width":4,"Height":4}`),
		of(list(list(integer)), "SpriteAnimationFrames"),
		of(point(), "SpriteAnimationPixelOffset"),
	)
	home := class(of(text, "Id Condition Location"), of(point(), "Tile"), of(text, "Direction"))
	appearance := class(
		of(text, "Id Condition"),
		of(nullable(season()), "Season"),
		of(boolean, "Indoors=true Outdoors=true"),
		of(text, "Portrait Sprite"),
		of(boolean, "IsIslandAttire"),
		of(integer, "Precedence Weight=1"),
	)
	shadow := class(of(boolean, "Visible=true"), of(point(), "Offset"), of(decimal, "Scale=1"))
	slideShow := enum("Hidden", "MainGroup", "TrailingGroup")
	slideShow.booleans = []string{"Hidden", "MainGroup"}
	return model(class(
		of(text, "DisplayName"),
		of(nullable(season()), "BirthSeason"),
		of(integer, "BirthDay"),
		of(text, `HomeRegion="Other"`),
		of(enum("Default", "Dwarvish"), "Language"),
		of(enum("Male", "Female", "Undefined"), `Gender="Undefined"`),
		of(enum("Adult", "Teen", "Child"), "Age"),
		of(enum("Neutral", "Polite", "Rude"), "Manner"),
		of(enum("Outgoing", "Shy", "Neutral"), `SocialAnxiety="Neutral"`),
		of(enum("Positive", "Negative", "Neutral"), `Optimism="Neutral"`),
		of(boolean, "IsDarkSkinned CanBeRomanced"),
		of(text, "LoveInterest"),
		of(enum("AlwaysShown", "HiddenUntilMet", "HiddenAlways"), "Calendar"),
		of(enum("UnknownUntilMet", "AlwaysShown", "HiddenUntilMet", "HiddenAlways"), "SocialTab"),
		of(text, "CanSocialize"),
		of(boolean, "CanReceiveGifts=true CanGreetNearbyCharacters=true"),
		of(nullable(boolean), "CanCommentOnPurchasedShopItems"),
		of(text, "CanVisitIsland"),
		of(nullable(boolean), "IntroductionsQuest"),
		of(text, "ItemDeliveryQuests"),
		of(boolean, "PerfectionScore=true"),
		of(slideShow, `EndSlideShow="MainGroup"`),
		of(text, "SpouseAdopts SpouseWantsChildren SpouseGiftJealousy"),
		of(integer, "SpouseGiftJealousyFriendshipChange=-30"),
		of(room, "SpouseRoom"),
		of(patio, "SpousePatio"),
		of(list(text), "SpouseFloors=[] SpouseWallpapers=[]"),
		of(integer, "DumpsterDiveFriendshipEffect=-25"),
		of(nullable(integer), "DumpsterDiveEmote"),
		of(dictionary(text), "FriendsAndFamily={}"),
		of(nullable(boolean), "FlowerDanceCanDance"),
		of(list(class(spawnedItem())), "WinterStarGifts=[]"),
		of(text, "WinterStarParticipant UnlockConditions"),
		of(boolean, "SpawnIfMissing=true"),
		of(list(home), "Home"),
		of(text, "TextureName"),
		of(list(appearance), "Appearance=[]"),
		of(nullable(rectangle()), "MugShotSourceRect"),
		of(point(), `Size={"X":16,"Y":32}`),
		of(boolean, "Breather=true"),
		of(nullable(rectangle()), "BreathChestRect"),
		of(nullable(point()), "BreathChestPosition"),
		of(shadow, "Shadow"),
		of(point(), "EmoteOffset"),
		of(list(integer), "ShakePortraits=[]"),
		of(integer, "KissSpriteIndex=28"),
		of(boolean, "KissSpriteFacingRight=true"),
		of(text, "HiddenProfileEmoteSound"),
		of(integer, "HiddenProfileEmoteDuration=-1 HiddenProfileEmoteStartFrame=-1 HiddenProfileEmoteFrameCount=1"),
		of(decimal, "HiddenProfileEmoteFrameDuration=200"),
		of(list(text), "FormerCharacterNames=[]"),
		of(integer, "FestivalVanillaActorIndex=-1"),
		of(dictionary(text), "CustomFields"),
	), "Home", "UnlockConditions", "SpawnIfMissing", "Gender", "CanBeRomanced", "TextureName", "Size",
		"Age", "CanSocialize", "CanVisitIsland", "FestivalVanillaActorIndex")
}

func locationModel() *Model {
	artifact := class(
		of(decimal, "Chance=1"),
		of(boolean, "ApplyGenerousEnchantment=true OneDebrisPerDrop=true"),
		of(integer, "Precedence"),
		of(boolean, "ContinueOnDrop"),
		spawnedItem(),
	)
	fishArea := class(
		of(text, "DisplayName"),
		of(nullable(rectangle()), "Position"),
		of(list(text), "CrabPotFishTypes=[]"),
		of(decimal, "CrabPotJunkChance=0.2"),
	)
	fish := class(
		of(decimal, "Chance=1"),
		of(nullable(season()), "Season"),
		of(text, "FishAreaId"),
		of(nullable(rectangle()), "BobberPosition PlayerPosition"),
		of(integer, "MinFishingLevel MinDistanceFromShore MaxDistanceFromShore=-1"),
		of(boolean, "ApplyDailyLuck"),
		of(decimal, "CuriosityLureBuff=-1 SpecificBaitBuff SpecificBaitMultiplier=1.66"),
		of(integer, "CatchLimit=-1"),
		of(nullable(boolean), "CanUseTrainingRod"),
		of(boolean, "IsBossFish"),
		of(text, "SetFlagOnCatch"),
		of(boolean, "RequireMagicBait"),
		of(integer, "Precedence"),
		of(boolean, "IgnoreFishDataRequirements CanBeInherited=true"),
		modifiers("Chance"),
		of(decimal, "ChanceBoostPerLuckLevel"),
		of(boolean, "UseFishCaughtSeededRandom"),
		spawnedItem(),
	)
	forage := class(of(decimal, "Chance=1"), of(nullable(season()), "Season"), spawnedItem())
	return model(class(
		of(text, "DisplayName"),
		of(nullable(point()), "DefaultArrivalTile"),
		of(boolean, "ExcludeFromNpcPathfinding"),
		of(class(of(text, "MapPath Type"), of(boolean, "AlwaysActive")), "CreateOnLoad"),
		of(list(text), "FormerLocationNames=[]"),
		of(nullable(boolean), "CanPlantHere"),
		of(boolean, "CanHaveGreenRainSpawns=true"),
		of(list(artifact), "ArtifactSpots=[]"),
		of(dictionary(fishArea), "FishAreas={}"),
		of(list(fish), "Fish=[]"),
		of(list(forage), "Forage=[]"),
		of(integer, "MinDailyWeeds=2 MaxDailyWeeds=5 FirstDayWeedMultiplier=15"),
		of(integer, "MinDailyForageSpawn=1 MaxDailyForageSpawn=4 MaxSpawnedForageAtOnce=6"),
		of(decimal, "ChanceForClay=0.03"),
		of(list(class(of(text, "Id Condition Track"))), "Music=[]"),
		of(text, "MusicDefault"),
		of(enum("Default", "SubLocation", "MusicPlayer", "Event", "MiniGame", "ImportantSplitScreenMusic", "MAX"), "MusicContext"),
		of(boolean, "MusicIgnoredInRain MusicIgnoredInSpring MusicIgnoredInSummer MusicIgnoredInFall"),
		of(boolean, "MusicIgnoredInFallDebris MusicIgnoredInWinter MusicIsTownTheme"),
		of(dictionary(text), "CustomFields"),
	), "CreateOnLoad", "ExcludeFromNpcPathfinding", "FormerLocationNames")
}

func festivalModel() *Model {
	return model(class(
		of(text, "DisplayName Condition"),
		of(boolean, "ShowOnCalendar=true"),
		of(season(), "Season"),
		of(integer, "StartDay EndDay StartTime"),
		of(text, "StartMessage"),
		of(boolean, "OnlyShowMessageOnFirstDay"),
		of(dictionary(text), "MapReplacements"),
		of(text, "DailySetupMethod CleanupMethod"),
		of(dictionary(text), "CustomFields"),
	), "Condition", "Season", "StartDay", "EndDay", "MapReplacements")
}
