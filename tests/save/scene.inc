{ The part of dump.pas that prints the sections of a scene. }

procedure ShowSquare(P: string; var Square: TSquare);
begin
  Number(P + '/x', Square.X);
  Number(P + '/y', Square.Y);
end;

procedure ShowWhere(P: string; var Spot: TSpot);
begin
  Number(P + '/map', Spot.Map);
  Number(P + '/x', Spot.X);
  Number(P + '/y', Spot.Y);
end;

function ShowsScene(Tag: string; I: LongInt): Boolean;
var
  OneMoment: TMoment;
  OneLine: TLine;
  OneStory: TStory;
  OneChest: TChest;
  OneMonster: TMonster;
  OneBoon: TFoeGift;
  OneBattle: TBattle;
  OneFighter: TFighter;
  OneUnder: TUnder;
  OneArena: TArena;
  OneWarning: TWarning;
  OneCloud: TCloud;
  OneSquare: TSquare;
  OneConsequence: TConsequence;
  OneArticle: TArticle;
  OneId: Word;
  P, S: string;
  N, M: Integer;
begin
  ShowsScene := True;
  if Tag = 'WAIT' then with OneMoment do
  begin
    Take(OneMoment, SizeOf(OneMoment));
    P := Root + '/moment';
    Str(Phase, S); Named(P + '/phase', S);
    Number(P + '/range', Range);
    Truth(P + '/alert', Alert);
    if Lair.Count > 0 then
    begin
      ShowWhere(P + '/lair/0', Lair.Slots[0]);
    end;
    if CameFrom.Count > 0 then
    begin
      ShowWhere(P + '/came_from/0/spot', CameFrom.Slots[0].Spot);
      Str(CameFrom.Slots[0].Facing, S); Named(P + '/came_from/0/facing', S);
    end;
  end
  else if Tag = 'TEXT' then with OneLine do
  begin
    Take(OneLine, SizeOf(OneLine));
    P := At(Root + '/lines', I);
    Str(Mood, S); Named(P + '/mood', S);
    Letters(P + '/words', Words);
  end
  else if Tag = 'STOR' then with OneStory do
  begin
    Take(OneStory, SizeOf(OneStory));
    P := Root + '/story';
    Number(P + '/map', Map);
    Number(P + '/event', Event);
    Unsigned(P + '/outline', Outline);
    Number(P + '/line', Line);
    Number(P + '/portrait', Portrait);
    Number(P + '/actor', Actor);
  end
  else if Tag = 'CHST' then with OneChest do
  begin
    Take(OneChest, SizeOf(OneChest));
    P := Root + '/chest';
    Unsigned(P + '/gold', Gold);
    Letters(P + '/trap', Trap);
  end
  else if Tag = 'FOES' then with OneMonster do
  begin
    Take(OneMonster, SizeOf(OneMonster));
    P := At(Root + '/monsters', I);
    Number(P + '/kind', Kind);
    Number(P + '/level', Level);
    for N := 0 to 6 do
      Number(At(P + '/attributes', N), Attributes[N]);
    Number(P + '/hit_points', HitPoints);
    Number(P + '/max_hit_points', MaxHitPoints);
    Number(P + '/magic_points', MagicPoints);
    Number(P + '/max_magic_points', MaxMagicPoints);
    Number(P + '/form', Form);
    Number(P + '/form_turns', FormTurns);
    Number(P + '/own_hit_points', OwnHitPoints);
    Number(P + '/own_max_hit_points', OwnMaxHitPoints);
  end
  else if Tag = 'BOON' then with OneBoon do
  begin
    Take(OneBoon, SizeOf(OneBoon));
    P := At(Root + '/boons', I);
    Number(P + '/monster', Monster);
    ShowIntrinsics(P + '/intrinsics', Intrinsics);
    Str(Source, S); Named(P + '/source', S);
    Number(P + '/id', Id);
    Truth(P + '/runs_out', RunsOut);
    Number(P + '/turns', Turns);
  end
  else if Tag = 'BATL' then with OneBattle do
  begin
    Take(OneBattle, SizeOf(OneBattle));
    P := Root + '/battle';
    Unsigned(P + '/round', Round);
    Unsigned(P + '/last_bloodshed', LastBloodshed);
    Unsigned(P + '/ether_returns', EtherReturns);
    Unsigned(P + '/purse', Purse);
    Truth(P + '/dark', Dark);
    if Verdict.Count > 0 then
    begin
      Str(Verdict.Slots[0], S); Named(P + '/verdict/0', S);
    end;
    Truth(P + '/moving', Moving);
    Str(StartFacing, S); Named(P + '/start_facing', S);
    Number(P + '/start_points', StartPoints);
    for N := 0 to 20 do
      for M := 0 to 20 do
      begin
        Str(Ground[N][M], S); Named(At(At(P + '/ground', N), M), S);
      end;
  end
  else if Tag = 'FGHT' then with OneFighter do
  begin
    Take(OneFighter, SizeOf(OneFighter));
    P := At(Root + '/fighters', I);
    Str(Side, S); Named(P + '/side', S);
    ShowSquare(P + '/square', Square);
    ShowSquare(P + '/start', Start);
    Str(Facing, S); Named(P + '/facing', S);
    Str(Status, S); Named(P + '/status', S);
    Number(P + '/points', Points);
    Number(P + '/turn', Turn);
    Truth(P + '/begun', Begun);
    Truth(P + '/engaged', Engaged);
    Truth(P + '/fled', Fled);
    Str(Part, S); Named(P + '/part', S);
    Number(P + '/size', Size);
    Str(Attitude, S); Named(P + '/attitude', S);
    Number(P + '/quarry', Quarry);
    Number(P + '/found', Found);
    ShowSquare(P + '/found_on', FoundOn);
  end
  else if Tag = 'UNDR' then with OneUnder do
  begin
    Take(OneUnder, SizeOf(OneUnder));
    P := At(Root + '/under', I);
    Number(P + '/fighter', Fighter);
    Letters(P + '/name', Name);
    Number(P + '/strength', Strength);
    Str(Expiry, S); Named(P + '/expiry', S);
    Number(P + '/left', Left);
  end
  else if Tag = 'AREN' then with OneArena do
  begin
    Take(OneArena, SizeOf(OneArena));
    Number(Root + '/arena/arena', Arena);
    Number(Root + '/arena/cues', Cues);
    Truth(Root + '/arena/gentle', Gentle);
  end
  else if (Tag = 'SWIT') or (Tag = 'CUES') then
  begin
    Take(OneId, SizeOf(OneId));
    if Tag = 'SWIT' then P := '/switches' else P := '/spent';
    Number(At(Root + P, I), OneId);
  end
  else if Tag = 'WARN' then with OneWarning do
  begin
    Take(OneWarning, SizeOf(OneWarning));
    P := At(Root + '/warnings', I);
    Number(P + '/threat', Threat);
    Unsigned(P + '/due', Due);
    for N := 0 to 20 do
      for M := 0 to 20 do
        Truth(At(At(P + '/marked', N), M), Marked[N][M]);
  end
  else if Tag = 'CLOU' then with OneCloud do
  begin
    Take(OneCloud, SizeOf(OneCloud));
    P := At(Root + '/clouds', I);
    ShowSquare(P + '/square', Square);
    Number(P + '/rounds', Rounds);
  end
  else if Tag = 'GLYP' then with OneSquare do
  begin
    Take(OneSquare, SizeOf(OneSquare));
    P := At(Root + '/glyphs', I);
    Number(P + '/x', X);
    Number(P + '/y', Y);
  end
  else if Tag = 'THEN' then with OneConsequence do
  begin
    Take(OneConsequence, SizeOf(OneConsequence));
    P := At(Root + '/consequences', I);
    Str(Sequel, S); Named(P + '/sequel', S);
    Number(P + '/id', Id);
    Letters(P + '/name', Name);
    Truth(P + '/lasts', Lasts);
    Number(P + '/turns', Turns);
  end
  else if Tag = 'TRES' then
  begin
    Take(OneArticle, SizeOf(OneArticle));
    ShowArticle(At(Root + '/treasure', I), OneArticle);
  end
  else if Tag = 'FOOT' then
  begin
    Take(OneId, SizeOf(OneId));
    Number(At(Root + '/underfoot', I), OneId);
  end
  else
    ShowsScene := False;
end;
