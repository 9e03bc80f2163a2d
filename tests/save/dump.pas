{ dump SAVE ROSTER: checks both files, and prints each value after its path in the JSON. }
program Dump;

uses Freedom;

var
  Save: file;
  Crc: LongInt;
  { The path of the group of sections that is being read. }
  Root: string;

procedure Check(Holds: Boolean; What: string);
begin
  if not Holds then
  begin
    WriteLn('wrong ', What);
    Halt(1);
  end;
end;

function At(Path: string; Index: LongInt): string;
var
  Digits: string;
begin
  Str(Index, Digits);
  At := Path + '/' + Digits;
end;

procedure Number(Path: string; Value: LongInt);
begin
  WriteLn(Path, ' ', Value);
end;

procedure Unsigned(Path: string; Value: LongInt);
begin
  WriteLn(Path, ' ', LongWord(Value));
end;

procedure Letters(Path, Value: string);
var
  I: Byte;
begin
  Write(Path, ' ');
  for I := 1 to Length(Value) do
    Write('#', Ord(Value[I]));
  WriteLn;
end;

{ Name is an enumeration's identifier, which starts with a prefix of two letters. }
procedure Named(Path, Name: string);
begin
  WriteLn(Path, ' ', Copy(Name, 3, 255));
end;

procedure ShowItem(P: string; var Item: TItem);
begin
  Number(P + '/kind', Item.Kind);
  Number(P + '/plus', Item.Plus);
  Number(P + '/count', Item.Count);
  if Item.Flags and ifReadied <> 0 then
    WriteLn(P, '/flags/0 readied');
end;

procedure ShowCharacter(P: string; var Character: TCharacter);
var
  S: string;
  I: Integer;
begin
  with Character, Attributes, Skills, Lore do
  begin
    Letters(P + '/name', Name);
    Str(Race, S);   Named(P + '/race', S);
    Str(Class, S);  Named(P + '/class', S);
    Str(Status, S); Named(P + '/status', S);
    Number(P + '/icon', Icon);
    Number(P + '/level', Level);
    Number(P + '/experience', Experience);
    Number(P + '/attributes/strength', Strength);
    Number(P + '/attributes/intelligence', Intelligence);
    Number(P + '/attributes/wisdom', Wisdom);
    Number(P + '/attributes/dexterity', Dexterity);
    Number(P + '/attributes/endurance', Endurance);
    Number(P + '/attributes/charisma', Charisma);
    Number(P + '/attributes/luck', Luck);
    Number(P + '/stat_points', StatPoints);
    Number(P + '/skills/pick_lock', PickLock);
    Number(P + '/skills/spot_trap', SpotTrap);
    Number(P + '/skills/disarm_trap', DisarmTrap);
    Number(P + '/skills/critical_hit', CriticalHit);
    Number(P + '/hit_points', HitPoints);
    Number(P + '/max_hit_points', MaxHitPoints);
    Number(P + '/magic_points', MagicPoints);
    Number(P + '/max_magic_points', MaxMagicPoints);
    Number(P + '/lore/known', Known);
    Number(P + '/lore/granted', Granted);
    Number(P + '/lore/studied', Studied);
    Number(P + '/lore/donated', Donated);
    for I := 0 to Pack.Count - 1 do
      ShowItem(At(P + '/pack', I), Pack.Slots[I]);
  end;
end;

procedure ShowHead(P: string; var Head: THead);
begin
  Unsigned(P + '/serial', Head.Serial);
  Unsigned(P + '/seconds_played', Head.SecondsPlayed);
  Letters(P + '/caption', Head.Caption);
end;

procedure ShowGame(P: string; var Game: TGame);
var
  S: string;
  I: Integer;
begin
  with Game do
  begin
    Str(Ruleset, S); Named(P + '/ruleset', S);
    Str(Facing, S);  Named(P + '/facing', S);
    Unsigned(P + '/dice/0', Dice[0]);
    Unsigned(P + '/dice/1', Dice[1]);
    Number(P + '/map', Map);
    Number(P + '/x', X);
    Number(P + '/y', Y);
    Number(P + '/time', Time);
    Number(P + '/latest', Latest);
    Number(P + '/gold', Gold);
    Number(P + '/bank', Bank);
    Unsigned(P + '/steps', Steps);
    Number(P + '/calm', Calm);
    if Flags and gfSearching <> 0 then
      WriteLn(P, '/flags/0 searching');
    if Flags and gfLodged <> 0 then
      WriteLn(At(P + '/flags', Flags and gfSearching), ' lodged');
    for I := 0 to 5 do
      Number(At(P + '/formation', I), Formation[I]);
  end;
end;

procedure ShowRows(P: string; var Squares);
var
  Rows: array[0..31] of set of 0..31 absolute Squares;
  X, Y, Count: Integer;
begin
  for Y := 0 to 31 do
  begin
    Count := 0;
    for X := 0 to 31 do
      if X in Rows[Y] then
      begin
        Number(At(At(P, Y), Count), X);
        Inc(Count);
      end;
  end;
end;

procedure ShowChart(P: string; var Chart: TChart);
var
  X, Count: Integer;
begin
  Number(P + '/map', Chart.Map);
  ShowRows(P + '/visited', Chart.Visited);
  Count := 0;
  for X := 0 to 255 do
    if X in Chart.Done then
    begin
      Number(At(P + '/done', Count), X);
      Inc(Count);
    end;
end;

procedure ShowSpot(P: string; var Spot: TSpot);
begin
  Number(P + '/spot/map', Spot.Map);
  Number(P + '/spot/x', Spot.X);
  Number(P + '/spot/y', Spot.Y);
end;

procedure Take(var Data; Size: Word);
begin
  BlockRead(Save, Data, Size);
  Crc := Crc32(Crc, Data, Size);
end;

{$I depths.inc}
{$I scene.inc}

{ Each record is taken at the size that Pascal gives it, whatever the section says. }
procedure ShowRecord(Tag: string; I: LongInt);
var
  Head: THead;
  Game: TGame;
  Character: TCharacter;
  Item: TItem;
  Spell: TSpell;
  Id: Word;
  Chart: TChart;
  Border: TBorder;
  Trap: TTrap;
  Note: TNote;
  Playthrough: TPlaythrough;
  MadeWith: TMod;
  S: string;
begin
  if Tag = 'HEAD' then
  begin
    Take(Head, SizeOf(Head));
    ShowHead(Root + '/head', Head);
  end
  else if Tag = 'PLAY' then
  begin
    Take(Playthrough, SizeOf(Playthrough));
    Unsigned(Root + '/playthrough/id', Playthrough.Id);
  end
  else if Tag = 'WITH' then
  begin
    Take(MadeWith, SizeOf(MadeWith));
    Letters(Root + '/made_with/name', MadeWith.Name);
  end
  else if Tag = 'GAME' then
  begin
    Take(Game, SizeOf(Game));
    ShowGame(Root + '/game', Game);
  end
  else if Tag = 'CHAR' then
  begin
    Take(Character, SizeOf(Character));
    ShowCharacter(At(Root + '/party', I), Character);
  end
  else if Tag = 'ITEM' then
  begin
    Take(Item, SizeOf(Item));
    ShowItem(At(Root + '/bundle', I), Item);
  end
  else if Tag = 'BLES' then
  begin
    Take(Spell, SizeOf(Spell));
    Str(Spell.Blessing, S); Named(At(Root + '/blessings', I) + '/blessing', S);
    Number(At(Root + '/blessings', I) + '/turns', Spell.Turns);
  end
  else if Tag = 'MAPS' then
  begin
    Take(Chart, SizeOf(Chart));
    ShowChart(At(Root + '/charts', I), Chart);
  end
  else if Tag = 'EDGE' then
  begin
    Take(Border, SizeOf(Border));
    ShowSpot(At(Root + '/edges', I), Border.Spot);
    Str(Border.Side, S); Named(At(Root + '/edges', I) + '/side', S);
    Str(Border.Edge, S); Named(At(Root + '/edges', I) + '/edge', S);
  end
  else if Tag = 'TRAP' then
  begin
    Take(Trap, SizeOf(Trap));
    ShowSpot(At(Root + '/traps', I), Trap.Spot);
    Str(Trap.State, S); Named(At(Root + '/traps', I) + '/state', S);
  end
  else if Tag = 'NOTE' then
  begin
    Take(Note, SizeOf(Note));
    ShowSpot(At(Root + '/notes', I), Note.Spot);
    Letters(At(Root + '/notes', I) + '/note', Note.Note);
  end
  else if not (ShowsMember(Tag, I) or ShowsDungeon(Tag, I) or ShowsScene(Tag, I)) then
  begin
    Take(Id, SizeOf(Id));
    if Tag = 'FLAG' then Number(At(Root + '/flags', I), Id)
    else if Tag = 'CLUE' then Number(At(Root + '/clues', I), Id)
    else if Tag = 'MONS' then Number(At(Root + '/bestiary', I), Id)
    else if Tag = 'STUD' then Number(At(Root + '/studied', I), Id)
    else if Tag = 'ARTI' then Number(At(Root + '/artifacts', I), Id)
    else if Tag = 'UNIQ' then Number(At(Root + '/uniques', I), Id)
    else Check(False, 'tag ' + Tag);
  end;
end;

procedure ShowSections(Path: string; Stop: LongInt);
var
  Section: TSection;
  Tag: string[4];
  I: LongInt;
begin
  while FilePos(Save) < Stop do
  begin
    Root := Path;
    Take(Section, SizeOf(Section));
    Tag := '....';
    Move(Section.Tag, Tag[1], 4);
    if Tag = 'SCEN' then ShowSections(Path + '/scene', FilePos(Save) + Section.Count)
    else if Tag = 'FRAY' then ShowSections(Path + '/fighting', FilePos(Save) + Section.Count)
    else if Tag = 'PREV' then ShowSections(Path + '/before', FilePos(Save) + Section.Count)
    else
      for I := 0 to Section.Count - 1 do
        ShowRecord(Tag, I);
  end;
end;

procedure ShowSave(Name: string);
var
  Stamp: TStamp;
  I, Checksum: LongInt;
begin
  Assign(Save, Name);
  Reset(Save, 1);
  Crc := 0;
  Take(Stamp, SizeOf(Stamp));
  for I := 0 to 7 do
    Check(Chr(Stamp.Mark[I]) = SaveMark[I], 'mark');
  Check((Stamp.Version = FormatVersion) and (Stamp.Extent = FileSize(Save)), 'stamp');
  ShowSections('/save', Stamp.Extent - SizeOf(Checksum));
  BlockRead(Save, Checksum, SizeOf(Checksum));
  Check(Checksum = Crc, 'checksum');
  Close(Save);
end;

procedure ShowRoster(Name: string);
var
  Roster: TRoster;
  Entry, Resealed: TRosterEntry;
begin
  Assign(Roster, Name);
  Reset(Roster);
  while not Eof(Roster) do
  begin
    Read(Roster, Entry);
    Resealed := Entry;
    Seal(Resealed, FileSize(Roster));
    Check(Resealed.Checksum = Entry.Checksum, 'seal');
    ShowCharacter(At('/roster', FilePos(Roster) - 1), Entry.Character);
  end;
  Close(Roster);
end;

begin
  ShowSave(ParamStr(1));
  ShowRoster(ParamStr(2));
end.
