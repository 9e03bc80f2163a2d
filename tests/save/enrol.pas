{ Writes ROSTER.DAT as a DOS program would: named in capitals, and with stale bytes after each
  name and in the unused part of each pack. }
program Enrol;

uses Freedom;

const
  Total = 6;
  Names: array[1..Total] of string[14] =
    ('Blaise', 'Niklaus', 'Anders', 'Zo'#137, 'Philippe', 'Ada Lovelace X');
  Races: array[1..Total] of TRace = (raHuman, raDwarf, raHuman, raElf, raTeddy, raHuman);
  Classes: array[1..Total] of TClass = (clFighter, clFighter, clCleric, clMage, clThief, clMage);
  ClothArmor = 3;

var
  Roster: TRoster;
  Entry: TRosterEntry;
  I: Byte;

begin
  Assign(Roster, 'ROSTER.DAT');
  Rewrite(Roster);
  for I := 1 to Total do
  begin
    FillChar(Entry, SizeOf(Entry), $E5);
    with Entry.Character do
    begin
      Move(Names[I], Name, Length(Names[I]) + 1);
      Race := Races[I];
      Class := Classes[I];
      Icon := I;
      Level := 13;
      Experience := 70000 + I;
      FillChar(Attributes, SizeOf(Attributes), 16);
      StatPoints := 0;
      FillChar(Skills, SizeOf(Skills), 40);
      HitPoints := 300;
      MaxHitPoints := 300 + I;
      MagicPoints := 0;
      MaxMagicPoints := 0;
      Status := stOk;
      FillChar(Lore, SizeOf(Lore), 0);
      Pack.Count := 1;
      with Pack.Slots[0] do
      begin
        Kind := ClothArmor;
        Plus := 2;
        Count := 1;
        Flags := ifReadied;
      end;
    end;
    Seal(Entry, Total);
    Write(Roster, Entry);
  end;
  Close(Roster);
end.
