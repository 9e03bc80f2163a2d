{ The records of Freedom's saves and roster, format version 1. ../formats.md explains them.
  This is Turbo Pascal 7; in Free Pascal, compile it with -Mtp. }
unit Freedom;

interface

const
  FormatVersion = 1;
  SaveMark: array[0..7] of Char = 'FREEDOM'#26;
  RosterMark: array[0..7] of Char = 'FREECHR'#26;

  { TItem.Flags }
  ifReadied = 1;
  { TGame.Flags }
  gfSearching = 1;
  gfLodged = 2;

type
  TStamp = packed record
    Mark: array[0..7] of Byte;
    Version: Word;
    Extent: LongInt;
  end;

  TSection = packed record
    Tag: array[0..3] of Byte;
    Size: Word;
    Count: LongInt;
  end;

  THead = packed record
    Serial: LongInt;
    SecondsPlayed: LongInt;
    Caption: string[31];
  end;

  TPlaythrough = packed record
    Id: LongInt;
  end;

  TMod = packed record
    Name: string[63];
  end;

  TRuleset = (ruSearch, ruDepths);

  TDirection = (diNorth, diEast, diSouth, diWest);

  TGame = packed record
    Ruleset: TRuleset;
    Dice: array[0..1] of LongInt;
    Map: Word;
    X: Integer;
    Y: Integer;
    Facing: TDirection;
    Time: LongInt;
    Latest: LongInt;
    Gold: LongInt;
    Bank: LongInt;
    Steps: LongInt;
    Calm: Byte;
    Flags: Word;
    Formation: array[0..5] of Byte;
  end;

  TRace = (raHuman, raElf, raDwarf, raTeddy);

  TClass = (clFighter, clThief, clCleric, clMage);

  TAttributes = packed record
    Strength: Byte;
    Intelligence: Byte;
    Wisdom: Byte;
    Dexterity: Byte;
    Endurance: Byte;
    Charisma: Byte;
    Luck: Byte;
  end;

  TSkills = packed record
    PickLock: Byte;
    SpotTrap: Byte;
    DisarmTrap: Byte;
    CriticalHit: Byte;
  end;

  TStatus = (stOk, stUnconscious, stDead, stAsleep, stParalyzed,
    stPoisoned, stStoned);

  TLore = packed record
    Known: Byte;
    Granted: Byte;
    Studied: LongInt;
    Donated: LongInt;
  end;

  TItem = packed record
    Kind: Word;
    Plus: Byte;
    Count: Byte;
    Flags: Word;
  end;

  TItemList = packed record
    Count: Byte;
    Slots: array[0..11] of TItem;
  end;

  TCharacter = packed record
    Name: string[14];
    Race: TRace;
    Class: TClass;
    Icon: Word;
    Level: Byte;
    Experience: LongInt;
    Attributes: TAttributes;
    StatPoints: Byte;
    Skills: TSkills;
    HitPoints: Integer;
    MaxHitPoints: Integer;
    MagicPoints: Integer;
    MaxMagicPoints: Integer;
    Status: TStatus;
    Lore: TLore;
    Pack: TItemList;
  end;

  TBlessing = (blLight, blTorch, blLantern, blMagicLantern, blMagicCompass,
    blSanctuary, blDetectTraps, blSenseSpecial, blStopTime);

  TSpell = packed record
    Blessing: TBlessing;
    Turns: Word;
  end;

  TChart = packed record
    Map: Word;
    Visited: array[0..31] of set of 0..31;
    Done: set of 0..255;
  end;

  TSpot = packed record
    Map: Word;
    X: Integer;
    Y: Integer;
  end;

  TEdge = (edOpen, edWall, edDoor, edLocked, edTrapped,
    edSealed, edSecret, edDiscovered, edArch, edGrate);

  TBorder = packed record
    Spot: TSpot;
    Side: TDirection;
    Edge: TEdge;
  end;

  TTrapState = (trSpotted, trGone);

  TTrap = packed record
    Spot: TSpot;
    State: TTrapState;
  end;

  TNote = packed record
    Spot: TSpot;
    Note: string[40];
  end;

  { From here to the roster, what The Depths added. }

  TDeath = (deForgiving, dePermanent);

  TDelve = packed record
    Seed: array[0..1] of LongInt;
    Death: TDeath;
    Turn: LongInt;
    Deepest: Byte;
    RecallDepth: Byte;
    Recall: Byte;
    Kills: LongInt;
    Gifts: Byte;
    Detected: array[0..31] of set of 0..31;
  end;

  TGuise = packed record
    Kind: Word;
    Guise: Word;
  end;

  TSex = (seMale, seFemale);

  TAlignment = (alLawful, alNeutral, alChaotic);

  TVocation = packed record
    Member: Byte;
    Calling: Word;
    Sex: TSex;
    Side: TAlignment;
    FirstSide: TAlignment;
    Merit: Integer;
    Patience: Word;
    Anger: Byte;
    Nutrition: Integer;
    BestExperience: LongInt;
    BestLevel: Byte;
    Sapped: array[0..6] of Byte;
    Exercise: array[0..6] of ShortInt;
    HealthPart: LongInt;
    ManaPart: LongInt;
    Age: LongInt;
  end;

  TArm = (arBareHands, arDagger, arShortSword, arBroadsword, arLongSword,
    arTwoHandedSword, arSabre, arAxe, arPickAxe, arClub,
    arMace, arMorningStar, arFlail, arHammer, arQuarterstaff,
    arSpear, arLance, arWhip, arUnicornHorn, arBow,
    arCrossbow, arDart, arBoomerang);

  TPractice = packed record
    Member: Byte;
    Arm: TArm;
    Hits: Word;
  end;

  TLearnt = packed record
    Member: Byte;
    Spell: Word;
    Forgotten: Boolean;
    Proven: Boolean;
  end;

  TCondition = (coPetrifying, coSick, coParalyzed, coFainting, coPraying,
    coBlind, coConfused, coStunned, coTerrified, coBleeding,
    coEnvenomed, coAmnesic, coHallucinating, coBlessed, coHeroic,
    coBerserk, coMantled, coGuarded, coQuickened, coSnared);

  TPlight = packed record
    Member: Byte;
    Condition: TCondition;
    Turns: Word;
  end;

  TIntrinsic = (inAmphibiousness, inAstralVision, inBlindingResistance, inClairvoyance, inDisplacement,
    inFlying, inFoodAppraisal, inFumbling, inHalfPhysicalDamage, inHalfSpellDamage,
    inHallucinationResistance, inInfravision, inInvulnerability, inJumping, inLevelDrainResistance,
    inLifeSaving, inLycanthropy, inMonsterDetection, inPhasing, inReflection,
    inSicknessResistance, inSpeed, inStoningResistance, inSwimming, inTelepathy,
    inUnbreathing, inUnchanging, inWaterWalking, inWoundedLegs, inStealth,
    inSearching, inWarning, inSeeInvisible, inTeleportControl, inPoisonResistance,
    inSleepResistance, inFireResistance, inColdResistance, inShockResistance, inAcidResistance,
    inMagicResistance, inFearResistance, inConfusionResistance, inGreatSpeed, inEyeGuard,
    inHalfUnholyDamage, inFreeAction, inRegeneration, inInvisibility, inTeleportitis,
    inPolymorphitis, inPolymorphControl, inHunger, inAggravateMonster, inSightlessness,
    inHalo, inUmbra, inRingOfFlames, inPolarVortex, inSilence,
    inRiding, inPunishment);

  TSource = (soRace, soLevel, soBody, soGear, soUsed,
    soCorpse, soFoe, soSpell, soPrayer, soPriest,
    soDungeon, soSteed);

  TGift = packed record
    Member: Byte;
    Intrinsics: set of TIntrinsic;
    Source: TSource;
    Id: Word;
    RunsOut: Boolean;
    Turns: Word;
  end;

  TOrders = packed record
    Member: Byte;
    Quick: Boolean;
    SparesMagic: Boolean;
  end;

  TDifficulty = (diStandard, diGentle);

  TEase = packed record
    Difficulty: TDifficulty;
  end;

  TAlly = packed record
    Monster: Word;
    HitPoints: Integer;
    MaxHitPoints: Integer;
  end;

  TForm = packed record
    Member: Byte;
    Monster: Word;
    Turns: Word;
    HitPoints: Integer;
    MaxHitPoints: Integer;
  end;

  TGrace = (grUncursed, grBlessed, grCursed, grDoomed);

  TElement = (elForce, elFire, elIce, elShock, elAcid,
    elHoly, elCurse, elHeal, elWard, elStone,
    elPoison, elLight, elDark, elNether, elSound,
    elShards, elGravity, elChaos, elMana);

  TElementList = packed record
    Count: Byte;
    Slots: array[0..0] of TElement;
  end;

  TArticle = packed record
    Kind: Word;
    Plus: ShortInt;
    Count: Byte;
    Readied: Boolean;
    Grace: TGrace;
    Brand: TElementList;
    Remains: Word;
    Died: LongInt;
    Guise: Word;
    HidesGrace: Boolean;
    HidesPlus: Boolean;
  end;

  TCarried = packed record
    Member: Byte;
    Item: TArticle;
  end;

  TFloor = packed record
    Map: Word;
    North: array[0..31] of set of 0..31;
    West: array[0..31] of set of 0..31;
  end;

  TSurvey = packed record
    Map: Word;
    Mapped: array[0..31] of set of 0..31;
    Lit: array[0..31] of set of 0..31;
    Goods: LongInt;
    Damages: LongInt;
  end;

  TFeature = packed record
    Spot: TSpot;
    Id: Word;
  end;

  THeap = packed record
    Spot: TSpot;
    Gold: LongInt;
    Known: Boolean;
  end;

  TLying = packed record
    Spot: TSpot;
    Item: TArticle;
  end;

  TTemper = (teAsleep, teAwake, tePeaceful);

  TLurker = packed record
    Spot: TSpot;
    Temper: TTemper;
  end;

  TTroop = packed record
    Spot: TSpot;
    Monster: Word;
    Count: Byte;
  end;

  TRosterEntry = packed record
    Stamp: TStamp;
    Character: TCharacter;
    Checksum: LongInt;
  end;

  TPhase = (phPause, phChoice, phQuestion, phVolunteer, phDoor,
    phChest, phTrap, phBrink, phLanding, phEncounter,
    phBattle, phSpoils, phShop);

  TSpotList = packed record
    Count: Byte;
    Slots: array[0..0] of TSpot;
  end;

  TPlace = packed record
    Spot: TSpot;
    Facing: TDirection;
  end;

  TPlaceList = packed record
    Count: Byte;
    Slots: array[0..0] of TPlace;
  end;

  TMoment = packed record
    Phase: TPhase;
    Range: Integer;
    Alert: Boolean;
    Lair: TSpotList;
    CameFrom: TPlaceList;
  end;

  TVow = packed record
    Member: Byte;
    Crowned: Boolean;
    Turned: Boolean;
    OwnSide: TAlignment;
    InDebt: Boolean;
  end;

  TBoon = (boWish, boShape, boGenocide, boExtinction, boPlague);

  TBoonList = packed record
    Count: Byte;
    Slots: array[0..8] of TBoon;
  end;

  TDue = packed record
    Member: Byte;
    Mana: Integer;
    Boons: TBoonList;
    Undoing: string[40];
  end;

  TSale = packed record
    Kind: Word;
    Grace: TGrace;
    Count: Byte;
  end;

  TSort = (soWeapon, soMissile, soArmor, soHelm, soCloak,
    soGloves, soBoots, soRing, soAmulet, soPotion,
    soScroll, soWand, soStaff, soBook, soFood,
    soGem, soTool);

  TPickup = (piUseful, piAlways, piNever);

  TPicking = packed record
    Sort: TSort;
    Rule: TPickup;
  end;

  TSurvivor = packed record
    Spot: TSpot;
    Monster: Word;
    HitPoints: Integer;
    MaxHitPoints: Integer;
    Slowings: Byte;
  end;

  TKeeping = (keLoose, keLeashed, keWaiting, keLost, keRidden);

  TPet = packed record
    Name: string[14];
    Monster: Word;
    HitPoints: Integer;
    MaxHitPoints: Integer;
    Tameness: Byte;
    Nutrition: Integer;
    Keeping: TKeeping;
    LeftAt: TSpotList;
    Robbed: Byte;
    Saddled: Boolean;
  end;

  TMood = (moPlain, moStory, moGood, moBad, moClue);

  TLine = packed record
    Mood: TMood;
    Words: string[76];
  end;

  TStory = packed record
    Map: Word;
    Event: Byte;
    Outline: LongInt;
    Line: Word;
    Portrait: Word;
    Actor: Byte;
  end;

  TChest = packed record
    Gold: LongInt;
    Trap: string[40];
  end;

  TMonster = packed record
    Kind: Word;
    Level: Byte;
    Attributes: array[0..6] of Byte;
    HitPoints: LongInt;
    MaxHitPoints: LongInt;
    MagicPoints: LongInt;
    MaxMagicPoints: LongInt;
    Form: Word;
    FormTurns: Word;
    OwnHitPoints: LongInt;
    OwnMaxHitPoints: LongInt;
  end;

  TFoeGift = packed record
    Monster: Word;
    Intrinsics: set of TIntrinsic;
    Source: TSource;
    Id: Word;
    RunsOut: Boolean;
    Turns: Word;
  end;

  TVerdict = (veVictory, veEscape, veDefeat);

  TVerdictList = packed record
    Count: Byte;
    Slots: array[0..0] of TVerdict;
  end;

  TGround = (grOpen, grDoor, grSecretDoor, grWall, grGap,
    grWater, grLava, grRough, grCover);

  TBattle = packed record
    Round: LongInt;
    LastBloodshed: LongInt;
    EtherReturns: LongInt;
    Purse: LongInt;
    Dark: Boolean;
    Verdict: TVerdictList;
    Moving: Boolean;
    StartFacing: TDirection;
    StartPoints: LongInt;
    Ground: array[0..20] of array[0..20] of TGround;
  end;

  TSide = (siParty, siMonsters);

  TSquare = packed record
    X: Integer;
    Y: Integer;
  end;

  TAttitude = (atHostile, atPeaceful, atTame);

  TPart = (paPrincipal, paAlly, paExtra, paThing);

  TFighter = packed record
    Side: TSide;
    Square: TSquare;
    Start: TSquare;
    Facing: TDirection;
    Status: TStatus;
    Points: LongInt;
    Turn: Word;
    Begun: Boolean;
    Engaged: Boolean;
    Fled: Boolean;
    Part: TPart;
    Size: Byte;
    Attitude: TAttitude;
    Quarry: Word;
    Found: Word;
    FoundOn: TSquare;
  end;

  TExpiry = (exTurns, exRounds, exHits, exBattle, exCure);

  TUnder = packed record
    Fighter: Word;
    Name: string[15];
    Strength: LongInt;
    Expiry: TExpiry;
    Left: LongInt;
  end;

  TArena = packed record
    Arena: Word;
    Cues: Byte;
    Gentle: Boolean;
  end;

  TWarning = packed record
    Threat: Byte;
    Due: LongInt;
    Marked: array[0..20] of array[0..20] of Boolean;
  end;

  TCloud = packed record
    Square: TSquare;
    Rounds: Byte;
  end;

  TSequel = (seUsed, seBanished, seBless, seWonder, seDetect,
    seShape, seQuake, seTravel, seIdentified);

  TConsequence = packed record
    Sequel: TSequel;
    Id: Word;
    Name: string[15];
    Lasts: Boolean;
    Turns: LongInt;
  end;

  TRoster = file of TRosterEntry;

{ The CRC-32 of Size bytes, carried on from Crc, which is 0 at the start. }
function Crc32(Crc: LongInt; var Data; Size: Word): LongInt;

{ Fills in the stamp and checksum of an entry, for a roster of Total characters. }
procedure Seal(var Entry: TRosterEntry; Total: Byte);

implementation

function Crc32(Crc: LongInt; var Data; Size: Word): LongInt;
const
  Polynomial = LongInt($EDB88320);
var
  Bytes: array[1..65520] of Byte absolute Data;
  I, Bit: Word;
begin
  Crc := not Crc;
  for I := 1 to Size do
  begin
    Crc := Crc xor Bytes[I];
    for Bit := 1 to 8 do
      if Odd(Crc) then
        Crc := ((Crc shr 1) and MaxLongInt) xor Polynomial
      else
        Crc := (Crc shr 1) and MaxLongInt;
  end;
  Crc32 := not Crc;
end;

procedure Seal(var Entry: TRosterEntry; Total: Byte);
begin
  Move(RosterMark, Entry.Stamp.Mark, SizeOf(RosterMark));
  Entry.Stamp.Version := FormatVersion;
  Entry.Stamp.Extent := Total;
  Entry.Checksum := Crc32(0, Entry, SizeOf(Entry) - SizeOf(Entry.Checksum));
end;

end.
