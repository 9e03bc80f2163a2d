{ Writes HEROES.DAT in an invented layout that shares nothing with ours. foreign.txt describes it,
  and foreign.dat is a copy. }
program Foreign;

type
  THero = packed record
    Job: (Priest, Wizard, Warrior, Burglar);
    Life, FullLife: Integer;
    Stats: array[1..7] of Byte;
    Name: string[20];
    Points: Real48;
    Folk: Char;
    Rank: Word;
    Mana: LongInt;
    Sick: Boolean;
    Locks: ShortInt;
    Gear: array[1..2] of Byte;
  end;

const
  Header: array[1..6] of Char = 'HEROES';
  { Free Pascal reads a six-byte real, but cannot make one. }
  Points12345: array[1..6] of Byte = ($8E, 0, 0, 0, $E4, $40);

var
  Heroes: file;

procedure Add(Name: string; Job: Byte; Folk: Char; Rank: Word; Mana: LongInt);
var
  Hero: THero;
  I: Byte;
begin
  FillChar(Hero, SizeOf(Hero), $F6);
  Move(Name, Hero.Name, Length(Name) + 1);
  Byte(Hero.Job) := Job;
  Hero.Life := 70;
  Hero.FullLife := 300;
  for I := 1 to 7 do
    Hero.Stats[I] := 20 - I;
  Move(Points12345, Hero.Points, SizeOf(Hero.Points));
  if Real2Double(Hero.Points) <> 12345 then
    Halt(1);
  Hero.Folk := Folk;
  Hero.Rank := Rank;
  Hero.Mana := Mana;
  Hero.Sick := Hero.Job = Priest;
  Hero.Locks := 80;
  Hero.Gear[1] := 30 + Job;
  Hero.Gear[2] := 0;
  BlockWrite(Heroes, Hero, SizeOf(Hero));
end;

begin
  Assign(Heroes, 'HEROES.DAT');
  Rewrite(Heroes, 1);
  BlockWrite(Heroes, Header, SizeOf(Header));
  Add('Ren'#130'e', Ord(Burglar), 'T', 9, 0);
  Add('', Ord(Wizard), '?', 0, 0);
  Add('Brother Cadfael', Ord(Priest), 'H', 4, 25);
  Close(Heroes);
end.
