{ Writes P1.DAT to P20.DAT, each with its fields in another order and garbage in every gap, and
  beside each a CSV of the seven characters in it. }
program Shuffled;

type
  TField = (Name, Race, Job, Level, Strength, Luck, Life, Points);

const
  Names: array[0..6] of string[12] = ('Aldric', 'Bo', 'Cressida', 'Dunstan Grey', 'Elsa', 'Fitch', 'Gwen');
  Races: array[0..2] of string[5] = ('Human', 'Elf', 'Dwarf');
  Jobs: array[0..2] of string[7] = ('Fighter', 'Cleric', 'Mage');
  { The characters whose sheets are learnt from have each race and each class between them. }
  RaceOf: array[0..6] of Byte = (0, 2, 1, 1, 0, 2, 1);
  JobOf: array[0..6] of Byte = (1, 1, 2, 0, 2, 0, 1);
  Sizes: array[TField] of Byte = (16, 1, 1, 1, 1, 1, 2, 4);

var
  Offsets: array[TField] of Word;
  Size: Word;
  Bytes: array[0..255] of Byte;
  Seed: LongInt;

{ Our own generator, so that every compiler writes the same files. }
function Roll(Sides: Word): Word;
begin
  Seed := (Seed * 75 + 74) mod 65537;
  Roll := (Seed div 7) mod Sides;
end;

procedure Shuffle;
var
  Left: set of TField;
  Field: TField;
begin
  Left := [Name..Points];
  Size := Roll(4);
  while Left <> [] do
  begin
    Field := TField(Roll(8));
    if Field in Left then
    begin
      Left := Left - [Field];
      Offsets[Field] := Size;
      Size := Size + Sizes[Field] + Roll(5);
    end;
  end;
end;

procedure Scribble;
var
  I: Byte;
begin
  for I := 0 to 255 do
    Bytes[I] := Roll(256);
end;

procedure Put(var Sheets: Text; Field: TField; Value: LongInt);
begin
  Move(Value, Bytes[Offsets[Field]], Sizes[Field]);
  if Field > Job then
    Write(Sheets, ',', Value);
end;

procedure WriteParty(Stem: string);
var
  Party: file;
  Sheets: Text;
  Who: Byte;
begin
  Assign(Party, Stem + '.DAT');
  Rewrite(Party, 1);
  Assign(Sheets, Stem + '.CSV');
  Rewrite(Sheets);
  WriteLn(Sheets, 'Name,Race,Class,Level,Strength,Luck,Max Hit Points,Experience');
  Shuffle;
  Scribble;
  BlockWrite(Party, Bytes, Roll(20));
  for Who := 0 to 6 do
  begin
    Scribble;
    Move(Names[Who], Bytes[Offsets[Name]], Length(Names[Who]) + 1);
    Write(Sheets, Names[Who], ',', Races[RaceOf[Who]], ',', Jobs[JobOf[Who]]);
    Put(Sheets, Race, RaceOf[Who] + 1);
    Put(Sheets, Job, JobOf[Who]);
    Put(Sheets, Level, 1 + Roll(13));
    Put(Sheets, Strength, 3 + Roll(16));
    Put(Sheets, Luck, 3 + Roll(16));
    Put(Sheets, Life, 10 + Roll(400));
    Put(Sheets, Points, LongInt(Roll(9000)) * 11);
    WriteLn(Sheets);
    BlockWrite(Party, Bytes, Size);
  end;
  Close(Party);
  Close(Sheets);
end;

var
  Number: Byte;
  Digits: string;

begin
  Seed := 1;
  for Number := 1 to 20 do
  begin
    Str(Number, Digits);
    WriteParty('P' + Digits);
  end;
end.
