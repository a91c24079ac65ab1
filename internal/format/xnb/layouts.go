package xnb

// layoutOf describes the entries of a structured asset, given the name of their class.
// A file stores members with no names or lengths, so every one must be listed, in order.
func layoutOf(className string) (shape, bool) {
	switch className {
	case "CharacterData":
		return character(), true
	case "LocationData":
		return location(), true
	case "PassiveFestivalData":
		return passiveFestival(), true
	}
	return shape{}, false
}

func character() shape {
	room := class([]member{
		{"MapAsset", text},
		{"MapSourceRect", rectangle},
	})
	patio := class([]member{
		{"MapAsset", text},
		{"MapSourceRect", rectangle},
		{"SpriteAnimationFrames", list(list(integer))},
		{"SpriteAnimationPixelOffset", point},
	})
	home := class([]member{
		{"Id", text},
		{"Condition", text},
		{"Location", text},
		{"Tile", point},
		{"Direction", text},
	})
	appearance := class([]member{
		{"Id", text},
		{"Condition", text},
		{"Season", nullable(season())},
		{"Indoors", boolean},
		{"Outdoors", boolean},
		{"Portrait", text},
		{"Sprite", text},
		{"IsIslandAttire", boolean},
		{"Precedence", integer},
		{"Weight", integer},
	})
	shadow := class([]member{
		{"Visible", boolean},
		{"Offset", point},
		{"Scale", single},
	})
	return class([]member{
		{"DisplayName", text},
		{"BirthSeason", nullable(season())},
		{"BirthDay", integer},
		{"HomeRegion", text},
		{"Language", enum("Default", "Dwarvish")},
		{"Gender", enum("Male", "Female", "Undefined")},
		{"Age", enum("Adult", "Teen", "Child")},
		{"Manner", enum("Neutral", "Polite", "Rude")},
		{"SocialAnxiety", enum("Outgoing", "Shy", "Neutral")},
		{"Optimism", enum("Positive", "Negative", "Neutral")},
		{"IsDarkSkinned", boolean},
		{"CanBeRomanced", boolean},
		{"LoveInterest", text},
		{"Calendar", enum("AlwaysShown", "HiddenUntilMet", "HiddenAlways")},
		{"SocialTab", enum("UnknownUntilMet", "AlwaysShown", "HiddenUntilMet", "HiddenAlways")},
		{"CanSocialize", text},
		{"CanReceiveGifts", boolean},
		{"CanGreetNearbyCharacters", boolean},
		{"CanCommentOnPurchasedShopItems", nullable(boolean)},
		{"CanVisitIsland", text},
		{"IntroductionsQuest", nullable(boolean)},
		{"ItemDeliveryQuests", text},
		{"PerfectionScore", boolean},
		{"EndSlideShow", enum("Hidden", "MainGroup", "TrailingGroup")},
		{"SpouseAdopts", text},
		{"SpouseWantsChildren", text},
		{"SpouseGiftJealousy", text},
		{"SpouseGiftJealousyFriendshipChange", integer},
		{"SpouseRoom", room},
		{"SpousePatio", patio},
		{"SpouseFloors", list(text)},
		{"SpouseWallpapers", list(text)},
		{"DumpsterDiveFriendshipEffect", integer},
		{"DumpsterDiveEmote", nullable(integer)},
		{"FriendsAndFamily", dictionary(text)},
		{"FlowerDanceCanDance", nullable(boolean)},
		{"WinterStarGifts", list(item(nil))},
		{"WinterStarParticipant", text},
		{"UnlockConditions", text},
		{"SpawnIfMissing", boolean},
		{"Home", list(home)},
		{"TextureName", text},
		{"Appearance", list(appearance)},
		{"MugShotSourceRect", nullable(rectangle)},
		{"Size", point},
		{"Breather", boolean},
		{"BreathChestRect", nullable(rectangle)},
		{"BreathChestPosition", nullable(point)},
		{"Shadow", shadow},
		{"EmoteOffset", point},
		{"ShakePortraits", list(integer)},
		{"KissSpriteIndex", integer},
		{"KissSpriteFacingRight", boolean},
		{"HiddenProfileEmoteSound", text},
		{"HiddenProfileEmoteDuration", integer},
		{"HiddenProfileEmoteStartFrame", integer},
		{"HiddenProfileEmoteFrameCount", integer},
		{"HiddenProfileEmoteFrameDuration", single},
		{"FormerCharacterNames", list(text)},
		{"FestivalVanillaActorIndex", integer},
		{"CustomFields", dictionary(text)},
	})
}

func location() shape {
	create := class([]member{
		{"MapPath", text},
		{"Type", text},
		{"AlwaysActive", boolean},
	})
	artifactSpot := item([]member{
		{"Chance", double},
		{"ApplyGenerousEnchantment", boolean},
		{"OneDebrisPerDrop", boolean},
		{"Precedence", integer},
		{"ContinueOnDrop", boolean},
	})
	fishArea := class([]member{
		{"DisplayName", text},
		{"Position", nullable(rectangle)},
		{"CrabPotFishTypes", list(text)},
		{"CrabPotJunkChance", single},
	})
	forage := item([]member{
		{"Chance", double},
		{"Season", nullable(season())},
	})
	music := class([]member{
		{"Id", text},
		{"Track", text},
		{"Condition", text},
	})
	return class([]member{
		{"DisplayName", text},
		{"DefaultArrivalTile", nullable(point)},
		{"ExcludeFromNpcPathfinding", boolean},
		{"CreateOnLoad", create},
		{"FormerLocationNames", list(text)},
		{"CanPlantHere", nullable(boolean)},
		{"CanHaveGreenRainSpawns", boolean},
		{"ArtifactSpots", list(artifactSpot)},
		{"FishAreas", dictionary(fishArea)},
		{"Fish", list(fish())},
		{"Forage", list(forage)},
		{"MinDailyWeeds", integer},
		{"MaxDailyWeeds", integer},
		{"FirstDayWeedMultiplier", integer},
		{"MinDailyForageSpawn", integer},
		{"MaxDailyForageSpawn", integer},
		{"MaxSpawnedForageAtOnce", integer},
		{"ChanceForClay", double},
		{"Music", list(music)},
		{"MusicDefault", text},
		{"MusicContext", enum("Default", "SubLocation")},
		{"MusicIgnoredInRain", boolean},
		{"MusicIgnoredInSpring", boolean},
		{"MusicIgnoredInSummer", boolean},
		{"MusicIgnoredInFall", boolean},
		{"MusicIgnoredInFallDebris", boolean},
		{"MusicIgnoredInWinter", boolean},
		{"MusicIsTownTheme", boolean},
		{"CustomFields", dictionary(text)},
	})
}

func fish() shape {
	return item([]member{
		{"Chance", single},
		{"Season", nullable(season())},
		{"FishAreaId", text},
		{"BobberPosition", nullable(rectangle)},
		{"PlayerPosition", nullable(rectangle)},
		{"MinFishingLevel", integer},
		{"MinDistanceFromShore", integer},
		{"MaxDistanceFromShore", integer},
		{"ApplyDailyLuck", boolean},
		{"CuriosityLureBuff", single},
		{"SpecificBaitBuff", since(release164, single)},
		{"SpecificBaitMultiplier", since(release164, single)},
		{"CatchLimit", integer},
		{"CanUseTrainingRod", since(release164, nullable(boolean))},
		{"IsBossFish", boolean},
		{"SetFlagOnCatch", text},
		{"RequireMagicBait", boolean},
		{"Precedence", integer},
		{"IgnoreFishDataRequirements", boolean},
		{"CanBeInherited", boolean},
		{"ChanceModifiers", modifiers()},
		{"ChanceModifierMode", modifierMode()},
		{"ChanceBoostPerLuckLevel", single},
		{"UseFishCaughtSeededRandom", boolean},
	})
}

func passiveFestival() shape {
	return class([]member{
		{"DisplayName", text},
		{"Condition", text},
		{"ShowOnCalendar", boolean},
		{"Season", season()},
		{"StartDay", integer},
		{"EndDay", integer},
		{"StartTime", integer},
		{"StartMessage", text},
		{"OnlyShowMessageOnFirstDay", boolean},
		{"MapReplacements", dictionary(text)},
		{"DailySetupMethod", text},
		{"CleanupMethod", text},
		{"CustomFields", dictionary(text)},
	})
}

// item is a class that spawns an item: the members that all of them inherit, then its own.
func item(own []member) shape {
	return class(append([]member{
		{"Id", text},
		{"ItemId", text},
		{"RandomItemId", list(text)},
		{"MaxItems", nullable(integer)},
		{"MinStack", integer},
		{"MaxStack", integer},
		{"Quality", integer},
		{"ObjectInternalName", text},
		{"ObjectDisplayName", text},
		{"ObjectColor", since(release169, text)},
		{"ToolUpgradeLevel", integer},
		{"IsRecipe", boolean},
		{"StackModifiers", modifiers()},
		{"StackModifierMode", modifierMode()},
		{"QualityModifiers", modifiers()},
		{"QualityModifierMode", modifierMode()},
		{"ModData", dictionary(text)},
		{"PerItemCondition", text},
		{"Condition", text},
	}, own...))
}

func modifiers() shape {
	return list(class([]member{
		{"Id", text},
		{"Condition", text},
		{"Modification", enum("Add", "Subtract", "Multiply", "Divide", "Set")},
		{"Amount", single},
		{"RandomAmount", list(single)},
	}))
}

func modifierMode() shape { return enum("Stack", "Minimum", "Maximum") }

func season() shape { return enum("Spring", "Summer", "Fall", "Winter") }
