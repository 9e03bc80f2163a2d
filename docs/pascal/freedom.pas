{ The records of Freedom's saves and roster, format version 1. docs/formats.md explains them.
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

  TRuleset = (ruSearch);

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

  TRosterEntry = packed record
    Stamp: TStamp;
    Character: TCharacter;
    Checksum: LongInt;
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
